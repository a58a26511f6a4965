from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from notes.evidence.tables.guesses import guess
from notes.evidence.tables.layout import bare_label, named_column
from notes.evidence.tables.meaning import column_kind, cost_for, likely_direction, usual_direction
from notes.evidence.tables.model import Cell, Row, Table
from notes.evidence.tables.terms import about_paper


def table_of(header, *lines, caption=""):
    """Cells are parted by "|", a "!" makes one bold, and a line "--" is a rule."""
    rows, block = [], 0
    for line in lines:
        if line == "--":
            block += 1
            continue
        label, *cells = (Cell(text.removeprefix("!"), bold=text.startswith("!")) for text in line.split("|"))
        rows.append(Row(bare_label(label.text), tuple(cells), block=block, label=label))
    return Table("Method", tuple(map(named_column, header.split("|"))), tuple(rows), caption)


def roles_of(labels, *about, caption=""):
    table = table_of("F1", *(label if "|" in label else f"{label}|1.5" for label in labels), caption=caption)
    letters = {"proposed": "p", "baseline": "b", "ablation": "a", "aside": "x"}
    return "".join(letters[role] for role in guess(table, about_paper(*about) if about else "").roles)


@pytest.mark.parametrize(
    ("labels", "about", "expected"),
    [
        (["Conv", "Gated (base)", "Gated (big)"], (), "bpp"),
        (["Gated (ours)", "w/o gate", "Conv (our implementation)"], (), "pab"),
        (["Net-A", "Net-B", "Net-C"], (), "bbp"),
        (["", "Conv", "Gated", "Human (expert)"], (), "xbpx"),
        (["Gated", "− gate", "Narrower"], (), "pab"),
        (["Gated (4 layers)", "Author et al."], (), "pb"),
        (["Gated", "Conv [3]", "Parser (Author, 2019)"], (), "pbb"),
        (["!Gated", "Conv", "Parser"], (), "pbb"),
        (["Gated|!2.5", "Conv", "Parser"], (), "pbb"),
        (["g-net", "Conv"], ("G-Net: Gates for Images", ""), "pb"),
        (["Conv (2014)", "g-net (2015)", "Runner-up"], ("G-Net: Gates for Images", ""), "bpb"),
        (["Conv (Online)", "Ours (Online)"], ("Gates", "", ["We test the proposed Online setting."]), "bp"),
        (["Conv", "Gated+RL", "Parser"], ("Gates", "We propose Gated. Unlike Conv, it learns."), "bpb"),
        (["Tree-V2", "Tree-V3", "Bush"], ("A Report", "We present Tree-V3, a parser."), "bpb"),
        (["Emb [4]", "Emb (ours)", "Emb + GS", "Tree"], ("Gate Scaling", ""), "bbpb"),
        (["Original [4]", "Ours", "Ours + GS"], ("Gate Scaling", ""), "bbp"),
        (["Conv", "Ours", "Ours + ensemble"], ("Gate Scaling", ""), "bpp"),
        (["LLM", "Tuned (ours)"], ("Gates for Large Language Models", ""), "bp"),
        (["GatNet-18", "GatNet-50", "plain-50"], ("Deep Gating", "We train gating nets."), "ppb"),
        (["Baseline", "One GRU", "Five GRUs", "Rules [2]"], ("Parsing", "A GRU parses. The GRU wins."), "bppb"),
        (
            ["RNNplain-1", "RNNlook-1", "RNNplain-2", "Phrases"],
            ("Looking Back", "", ["The other is the proposed model, to which we refer as RNNlook."]),
            "bpbb",
        ),
    ],
)
def test_which_rows_are_theirs(labels, about, expected):
    assert roles_of(labels, *about) == expected


def test_in_an_ablation_study_the_other_variants_are_ablations_too():
    assert roles_of(["Gated", "− gate", "Narrower", "Conv [3]"], caption="Ablations of the gate.") == "paab"


@pytest.mark.parametrize(
    ("name", "sure", "likely"),
    [
        ("top-1 err.", "down", "down"),
        ("BLEU / EN-DE", "up", "up"),
        ("DROP (F1)", "up", "up"),
        ("Time to 90% accuracy", "down", None),
        ("Steps to 72% acc.", "down", None),
        ("Brier score", "down", "down"),
        ("Accuracy drop", None, "down"),
        ("Accuracy / Drop", None, "down"),
        ("Accuracy loss", None, "down"),
        ("Error reduction", None, "up"),
        ("Accuracy / std", None, "down"),
        ("FPR at 95% recall", None, "down"),
        ("Self-BLEU", None, "down"),
        ("Score", None, "up"),
        ("ΔAcc", None, None),
        ("Δ Acc", None, None),
        ("Attack success", None, None),
        ("Loss weight", None, None),
        ("Accuracy / Latency", None, None),
        ("Aux-Loss-Free", None, None),
        ("PACS", None, None),
    ],
)
def test_a_name_gives_a_sure_direction_only_if_everybody_reads_it_so(name, sure, likely):
    assert (usual_direction(name), likely_direction(name)) == (sure, likely)


@pytest.mark.parametrize(
    ("header", "caption", "expected"),
    [
        ("News|Talks", "BLEU scores of the trained models.", "↑↑"),
        ("News|Talks", "Parsing results (F1, %) on two test sets.", "↑↑"),
        ("News|Talks", "Error rates (%) on two test sets.", "↓↓"),
        ("News|Talks", "Two test sets. Higher is better for all metrics.", "↑↑"),
        ("R@1|Mean r", "R@K is recall (high is good). Mean r is the mean rank (low is good).", "↑↓"),
        ("News|Drift", "Higher is better for all tasks except Drift.", "↑-"),
        ("News|Drift", "Higher is better, except in the last column.", "ûû"),
        ("News|FID", "Higher is better.", "↑↓"),
        ("News|Talks", "Accuracy and speed on two test sets.", "ûû"),
        ("News|Talks", "Accuracy on news. For talks we give the error.", "--"),
        ("News|Talks", "Results. We report the accuracy.", "ûû"),
        ("F1|Length", "Accuracy of the models.", "↑-"),
        ("News|Talks", "Loss ablations.", "--"),
        ("News|Talks", "An ↑ means that higher is better.", "--"),
    ],
)
def test_what_a_caption_states_is_sure_and_what_it_only_mentions_is_not(header, caption, expected):
    signs = {("up", True): "↑", ("down", True): "↓", ("up", False): "û", ("down", False): "d", (None, False): "-"}
    columns = guess(table_of(header, "Old|1.5|2.5", "New|3.5|4.5", caption=caption)).columns
    assert "".join(signs[column.direction, column.is_sure] for column in columns) == expected


def test_bold_cells_give_a_direction_that_is_never_sure():
    table = table_of("News|Talks", "Old|1.5|2.5", "New|!3.5|!0.5", "--", "Old|7.5|9.5", "New|!8.5|!8.5")
    assert [(column.direction, column.is_sure) for column in guess(table).columns] == [("up", False), ("down", False)]
    assert [column.is_sure for column in guess(replace(table, caption="Accuracy of parsers.")).columns] == [True, False]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["Small (full)|1", "Small (ours)|2", "Big (full)|3", "Big (ours)|4"], ["Small", "Big"]),
        (["Small|1", "Ours|2", "Big|3", "Ours|4"], ["Small", "Big"]),
        (["Big (full)|1", "Big (ours)|2", "--", "Big (thin)†|3", "Big (ours)†|4"], ["Big", "Big†"]),
        (["Old|1", "Older|2", "--", "Ours (small)|3", "Ours (big)|4"], []),
        (["Old-1|1", "Ours-1|2", "--", "Old-2|3", "Ours-2|4", "--", "Phrases|5"], []),
    ],
)
def test_groups_are_contests_only_if_each_has_both_sides(lines, expected):
    assert list(dict.fromkeys(guess(table_of("F1", *lines)).groups)) == expected


@pytest.mark.parametrize(
    ("header", "labels", "expected"),
    [
        ("plain|Gated", ["18 layers", "34 layers"], True),
        ("Old|New", ["News (F1)", "Talks (BLEU)"], True),
        ("News|Gated", ["Old", "Ours"], False),
        ("F1|Gated F1", ["Small", "Big"], False),
    ],
)
def test_methods_across_the_top_are_noticed(header, labels, expected):
    table = table_of(header, *(f"{label}|1.5|2.5" for label in labels))
    assert guess(table, about_paper("Gated: A Unit", "")).methods_across is expected


def test_settings_are_no_metrics():
    names = ("# layers", "Batch size", "RT (ms)", "#Params", "34 layers", "Time to 90% accuracy")
    assert [column_kind(name, ["8"]) for name in names] == ["detail", "detail", "cost", "cost", "metric", "metric"]
    assert column_kind("Type", ["GAN"]) == "detail"
    assert cost_for("F1 / Talks", ["Cost / News", "Cost / Talks"]) == 1


PIECES = [
    "ours",
    "w/o",
    "+",
    "(",
    ")",
    "[3]",
    "F1",
    " / ",
    "low is good",
    "except",
    ".",
    ":",
    "GatNet",
    "1.5",
    "!",
    " ",
]
words = st.lists(st.sampled_from(PIECES), max_size=5).map("".join)


@given(words, st.lists(st.tuples(words, words), max_size=5), words, words)
def test_any_table_gets_a_guess_for_each_row_and_column(header, lines, caption, title):
    guesses = guess(table_of(header, *map("|".join, lines), caption=caption), about_paper(title, caption))
    assert (len(guesses.columns), len(guesses.roles)) == (1, len(lines))
    assert len(guesses.groups) in (0, len(lines))
