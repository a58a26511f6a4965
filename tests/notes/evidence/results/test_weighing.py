from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from notes.evidence.results.edits import patched
from notes.evidence.results.outcome import Outcome
from notes.evidence.results.plots import plot_of
from notes.evidence.results.remarks import remarks_on
from tests.notes.evidence.results.grids import TRANSLATION, grid_of, with_cell, with_column, with_rows


def said(grid, question):
    return [remark.text for remark in remarks_on(Outcome(grid), question)]


def rows(grid):
    return [
        (line.weighing.title, line.match.proposed.label, line.match.baseline.label, line.match.gain.gap_text)
        for line in Outcome(grid).lines
    ]


def duel(header, old, ours):
    return grid_of(
        f"| Method | {header} |\n|---|{'---|' * (header.count('|') + 1)}\n| Old | {old} |\n| Ours | {ours} |"
    )


def test_a_baseline_near_zero_does_not_stretch_the_plot_of_gaps():
    svg = plot_of(Outcome(duel("Gradient ↑ | Error", "0.002 | 90", "0.24 | 20"))).svg
    ticks = [int(each.text) for each in ElementTree.fromstring(svg) if (each.text or "").isdigit()]
    assert 100 <= max(ticks) <= 150


def test_no_range_runs_from_a_fraction_to_a_percentage():
    grid = duel("AUC | Lift ↑", "0.78 | 4.5%", "0.79 | 7.5%")
    assert Outcome(grid).sentence == "Ahead on 2 of 2 metrics; no spread is reported."


@pytest.mark.parametrize(
    ("grid", "sentence"),
    [
        (duel("F1 ↑", "85.0 ± 0.2", "85.3 ± 0.4"), "Ahead by 0.3 on F1; the gain is noise."),
        (duel("F1 ↑", "85.0 ± 0.2", "85.3 ± 0.3"), "Ahead by 0.3 on F1; the gain is beyond the spread."),
        (
            with_column(duel("F1 ↑", "85.0", "85.3 ± 0.2"), spread_kind="se", runs=4),
            "Ahead by 0.3 on F1; the gain is noise.",
        ),
        (
            grid_of("Method,Drift ↓\nOld,18.9 ± 0.3\nOlder,20.2\nOurs,18.1 ± 0.1"),
            "Ahead by 0.8 on Drift; the gain is beyond the spread.",
        ),
        (duel("BLEU ↑", "26.36", "28.4"), "Ahead by 2.04 on BLEU; no spread is reported."),
        (duel("F1", "80.2(4)", "81.2(4)"), "Ahead by 1.0 on F1; the gain is beyond the spread."),
        (duel("F1", "7", "7.0"), "Level on F1; no spread is reported."),
        (duel("Error", "7 ± 1", "9"), "Behind by 2 on Error."),
        (duel("F1 | EM", "70 | 60", "71.5 | 69"), "Ahead on 2 of 2 metrics, by 1.5 to 9; no spread is reported."),
        (duel("F1 | EM", "70 | 60", "68 | 58"), "Behind on 2 of 2 metrics, by 2; no spread is reported."),
        (duel("F1 | EM", "70±3 | 60±3", "71 | 62"), "Ahead on 2 of 2 metrics, by 1 to 2; both gains are noise."),
        (
            duel("A ↑ | B ↑ | C ↑ | D ↑ | E ↑", "70±1 | 60±1 | 50 | 40 | 30", "75 | 60.5 | 52 | 40 | 29"),
            "Ahead on 3 of 5 metrics, by 0.5 to 5, level on 1, and behind on 1, by 1; "
            "1 of the gains is beyond the spread, 1 is noise and 1 has no spread.",
        ),
        (duel("PSNR | SSIM", "27 | 0.80", "28 | 0.81"), "Ahead on 2 of 2 metrics; no spread is reported."),
        (duel("Recall | Error", "46 | 5.2", "48 | 5.1"), "Ahead on 2 of 2 metrics; no spread is reported."),
        (
            duel("F1 | EM", "70 | -", "71 | 60"),
            "Ahead by 1 on F1; no spread is reported; 1 more metric is not weighed.",
        ),
        (
            with_column(duel("Wait ↓", "2 days", "36 h"), kind="metric"),
            "Ahead by 12 h on Wait; no spread is reported.",
        ),
    ],
    ids=range(16),
)
def test_one_sentence_is_true_of_the_whole_table(grid, sentence):
    assert Outcome(grid).sentence == sentence


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3), st.sampled_from("↑↓")), min_size=2, max_size=5))
def test_the_sentence_counts_the_rows_and_the_plot_holds_them_all(columns):
    header = " | ".join(f"M{place} {arrow}" for place, (_, _, arrow) in enumerate(columns))
    grid = duel(header, " | ".join(f"{old}.0 ± 2" for old, _, _ in columns), " | ".join(f"{c[1]}.0" for c in columns))
    ahead = sum(ours > old if arrow == "↑" else ours < old for old, ours, arrow in columns)
    outcome = Outcome(grid)
    assert outcome.sentence.startswith(f"Ahead on {ahead} of {len(columns)} metrics") == bool(ahead)
    marks = [path for path in ElementTree.fromstring(plot_of(outcome).svg) if path.get("class") == "plot-proposed"]
    assert [0 < float(mark.get("d")[1:].split()[0]) < 440 for mark in marks] == [True] * len(columns)


def test_nothing_is_built_on_guessed_roles():
    outcome = Outcome(patched(grid_of(TRANSLATION), {"confirmed": False}))
    assert (outcome.sentence, outcome.lines, outcome.cost_sentence) == ("", [], "")
    assert outcome.question.question == "Which rows are theirs?"
    assert not any(remarks_on(outcome, question) for question in ("variation", "cost", "ablation"))
    assert "proposed" not in plot_of(outcome).svg


def test_a_guessed_direction_is_asked_for_and_not_weighed():
    grid = with_column(duel("Drift | F1", "18.9 | 70", "18.1 | 71"), direction=None, guessed_direction="up")
    assert [row[0] for row in rows(grid)] == ["F1"]
    assert Outcome(grid).question.question == "Is higher or lower better for Drift?"
    assert rows(with_column(grid, direction="down"))[0] == ("Drift", "Ours", "Old", "+0.8")


def test_each_group_is_a_contest_of_its_own():
    grid = grid_of("Method,F1\nSmall tuned,80\nSmall gated,81\nLarge tuned,90\nLarge gated,89.5\nQuoted,95")
    roles = ["baseline", "proposed", "baseline", "proposed", "baseline"]
    grid = with_rows(grid, role=roles, group=["Small", "Small", "Large", "Large", "Published"])
    assert rows(patched(grid, {"within_groups": False})) == [("F1", "Large gated", "Quoted", "−5.5")]
    grid = patched(with_column(grid, proposed_row=grid.rows[1].id), {"within_groups": True})
    assert rows(grid) == [
        ("F1 (Small)", "Small gated", "Small tuned", "+1"),
        ("F1 (Large)", "Large gated", "Large tuned", "−0.5"),
    ]
    assert Outcome(grid).sentence == (
        "Ahead on 1 of 2 comparisons in 2 groups, by 1, and behind on 1, by 0.5; no spread is reported; "
        "1 more comparison is not weighed."
    )
    assert Outcome(grid).notes == ["No row of theirs has a number for “Published”."]


@pytest.mark.parametrize(
    ("header", "old", "ours", "gaps"),
    [
        ("Entail-(in/out) ↑", "82.0/81.5", "86.5/85.5", {"Entail-(in)": "+4.5", "Entail-(out)": "+4.0"}),
        ("PSNR/LPIPS", "27/0.30", "28/0.25", {"PSNR": "+1", "LPIPS": "+0.05"}),
        ("Error top-1 (top-5)", "24.0 (7.5)", "21.0 (6.0)", {"Error top-1": "+3.0", "Error top-5": "+1.5"}),
        ("ROUGE-1/2/L", "40/18/37", "41/17/37", {"ROUGE-1": "+1", "ROUGE-2": "−1", "ROUGE-L": "0"}),
        ("Accuracy", "70/60", "71/62", {"Accuracy (1)": "+1", "Accuracy (2)": "+2"}),
        ("Accuracy/Time ↑", "70/60", "71/62", {}),
        ("BLEU/Length", "70/60", "71/62", {}),
        ("Accuracy", "70 (120)", "71 (300)", {}),
    ],
)
def test_a_column_of_pairs_is_weighed_part_by_part_where_it_is_plain_what_they_are(header, old, ours, gaps):
    assert {row[0]: row[3] for row in rows(duel(header, old, ours))} == gaps


def test_a_lone_cell_with_two_numbers_is_left_out_aloud_until_one_is_picked():
    grid = grid_of("Method,Error\nWeak,9.0\nStrong,7.54 (7.72±0.16)\nOurs,7.6")
    assert Outcome(grid).sentence.endswith("; 1 unread cell is left out.")
    assert Outcome(grid).notes == ["Left out, as no single number was read: Strong on Error."]
    assert rows(with_cell(grid, 1, pick=1)) == [("Error", "Ours", "Strong", "+0.12")]


def test_the_checklist_is_told_each_thing_once():
    grid = grid_of(TRANSLATION)
    assert said(grid, "metric") == ["Higher is better for BLEU / News and BLEU / Talks.", "No definition is noted yet."]
    assert said(grid, "variation") == ["No spread is reported, so nothing tells these gaps from run-to-run variation."]
    assert said(grid, "ablation") == ["No row of this table is marked as an ablation."]
    assert said(duel("F1 | EM | Params", "70 | 60 | 10M", "71 | 62 | 20M"), "cost") == [
        "Ours comes at 2 times the params of Old (20,000,000 against 10,000,000)."
    ]


def test_the_checklist_names_the_gains_that_are_noise():
    unstated = "The kind of spread is not stated, so it counts as a standard deviation."
    assert said(duel("F1 | EM", "70 ± 1 | 60 ± 3", "72 | 62"), "variation") == [
        "The gap is under σ, and so is noise, on EM.",
        unstated,
    ]
    assert said(duel("F1 | EM", "70 ± 1 | 60 ± 1", "72 | 62"), "variation")[0] == "Both gains are beyond the spread."


def test_a_cost_that_spans_columns_holds_for_each_and_the_dearest_comes_first():
    outcome = Outcome(grid_of(TRANSLATION))
    assert [line.cost_text for line in outcome.lines] == ["0.30×", "230×"]
    assert [remark.flagged for remark in remarks_on(outcome, "cost")] == [True, False]
    assert "230 times the training cost of Recurrent" in remarks_on(outcome, "cost")[0].text
    assert outcome.cost_sentence == "Their results come at 0.30 to 230 times the cost of the best baseline."


def test_many_cost_ratios_are_told_as_a_range():
    grid = grid_of("Method,A ↑,B ↑,C ↑,#Params\nOne,9,1,1,10M\nTwo,1,9,1,20M\nThree,1,1,9,40M\nOurs,9,9,9,20M")
    assert said(grid, "cost") == ["Their results come at 0.5 to 2 times the cost of the best baseline."]


def test_the_reader_picks_the_proposed_row_and_the_cost():
    grid = grid_of(TRANSLATION)
    grid = with_column(grid, proposed_row=grid.rows[2].id, cost_column=grid.columns[3].id)
    assert rows(grid)[0] == ("BLEU / News", "Gated (base)", "Convolutional", "+0.94")
    assert Outcome(grid).lines[0].cost_text == "0.0033×"
    assert Outcome(with_column(grid, cost_column="none")).lines[0].cost_text == ""


def test_hours_and_days_compare_but_hours_and_bytes_do_not():
    assert said(duel("F1 | Time", "1 | 12 h", "2 | 3 days"), "cost") == [
        "Ours comes at 6 times the time of Old (72 against 12 h)."
    ]
    assert "do not compare" in said(duel("F1 | Cost", "1 | 12 h", "2 | 3 GB"), "cost")[0]
    unlike = Outcome(with_column(duel("Use ↓", "12 h", "3 GB"), kind="metric"))
    assert (unlike.sentence, "do not compare" in unlike.notes[0]) == ("", True)


def test_a_standard_error_asks_for_the_runs_and_a_cell_can_differ_from_its_column():
    grid = with_column(duel("F1", "85.0", "85.3 ± 0.2"), spread_kind="se")
    assert Outcome(grid).sentence == "Ahead by 0.3 on F1; the gain needs the number of runs."
    assert Outcome(grid).lines[0].match.gain.sigma_text == "≥ 0.2"
    grid = with_column(grid, runs=4)
    assert said(grid, "variation") == ["The gap of 0.3 is noise: it is under σ = 0.4."]
    assert "beyond the spread" in said(with_cell(grid, 1, spread_kind="sd"), "variation")[0]


def test_an_interval_counts_only_once_it_is_said_to_be_one():
    grid = duel("F1", "3.0", "3.1 (2.8, 3.4)")
    assert said(grid, "variation")[0].startswith("No spread reported")
    assert "noise" in Outcome(with_column(grid, spread_kind="ci95")).sentence


def test_ablations_and_rows_set_aside_are_no_baselines():
    grid = grid_of("Method,F1\nHuman,99\nOld,70\nOurs,75 ± 1\nw/o gate,74.5\nw/o norm,71")
    grid = with_rows(grid, role=["aside", "baseline", "proposed", "ablation", "ablation"])
    assert rows(grid) == [("F1", "Ours", "Old", "+5")]
    assert said(grid, "ablation") == ["“w/o norm” is behind by 4.", "“w/o gate” is behind by 0.5, which is noise."]
    assert "Human" not in plot_of(Outcome(grid), grid.columns[0].id).svg


def test_the_plot_shows_all_gaps_or_one_metrics_scores_against_their_cost():
    outcome = Outcome(grid_of(TRANSLATION))
    assert "News: +2.04, no spread reported; Talks: +1.9" in plot_of(outcome).svg
    assert plot_of(outcome).svg.count("BLEU") == 1
    assert "Gated (big): 41.8 at 2.3 × 10¹⁹" in plot_of(outcome, outcome.metrics[1].key).svg


def test_a_noisy_gap_is_drawn_inside_its_band_whatever_its_scale():
    svg = ElementTree.fromstring(plot_of(Outcome(duel("PSNR | SSIM", "27±2 | 0.80±0.01", "28 | 0.83"))).svg)
    ends = [float(each.get("x")) + float(each.get("width")) for each in svg if each.get("class") == "plot-band"]
    marks = [float(each.get("d")[1:].split()[0]) for each in svg if each.get("class") == "plot-proposed"]
    assert (marks[0] < ends[0], marks[1] > ends[1] + 10) == (True, True)
