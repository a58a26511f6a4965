"""The summary's checks read an embedded table as they do one in Markdown."""

import pytest

from notes.evidence.critique.checks import check
from notes.evidence.critique.report import inspect
from notes.evidence.critique.summary import parse
from notes.evidence.results.actions import edit_table, paste_table
from notes.evidence.summaries.embedded import embedded_tables
from notes.evidence.summaries.models import BODY
from notes.evidence.summaries.queries import current_findings
from notes.passes.reading.worksheet import Worksheet
from readings.teams.access import Viewer
from tests.notes.evidence.critique.samples import METRIC, NO_SEEDS, line_of, table, written
from tests.support.making import make_reading, write
from tests.support.tables import confirmed_table

NOISY = table(proposed="85.3 ± 0.4")
TASKS = "Method,Birds ↑,Cars ↑\nWeak,50 ± 1,50 ± 1\nDense,85.0 ± 0.2,70.0 ± 0.2\nOurs,85.3 ± 0.4,75.0 ± 0.4"


@pytest.fixture
def reading(owner):
    return make_reading(owner, shared=True)


def found(viewer, results):
    summary = parse(written(results=results))
    return check(summary, embedded=embedded_tables(viewer, summary))


def test_an_embed_gives_what_the_same_table_gives_in_markdown(viewer, reading):
    cases = [
        (table(), f"{METRIC}Gated improves on Dense by 2.0.", []),
        (NOISY, f"{METRIC}Gated improves on Dense by 0.3.", ["noise-as-gain"]),
        (table("85.0", "87.0"), METRIC, ["no-spread"]),
        (table("85.0", "87.0"), METRIC + NO_SEEDS, []),
        (table(), "", ["undefined-metric"]),
        (table(header="Drift"), "Drift is the distance between two runs.", ["undefined-metric"]),
        (table().replace("Dense", "Gated (ours, small)").replace("Gated |", "Gated (ours) |"), METRIC, ["no-baseline"]),
    ]
    for markdown, prose, rules in cases:
        embed = confirmed_table(reading=reading, text=markdown).embed
        for shown in (markdown, embed):
            assert [each.rule for each in found(viewer, f"{shown}\n\n{prose}")] == rules, shown


def test_a_sentence_is_held_against_the_metric_that_it_names(viewer, reading):
    embed = confirmed_table(reading=reading, text=TASKS).embed
    claims = ["It improves on Birds by 0.3.", "It outperforms them on Birds.", "It outperforms them on Cars."]
    noisy = [any(each.rule == "noise-as-gain" for each in found(viewer, f"{embed}\n\n{claim}")) for claim in claims]
    assert noisy == [True, True, False]


def test_a_gain_is_not_held_against_a_loss_of_the_same_size(viewer, reading):
    text = "Method,Birds ↑,Cars ↑\nDense,85.2 ± 1.2,70.0 ± 1.9\nOurs,85.0 ± 0.1,70.2 ± 0.1"
    embed = confirmed_table(reading=reading, text=text).embed
    [noise] = [each for each in found(viewer, f"{embed}\n\nIt improves by 0.2.") if each.rule == "noise-as-gain"]
    assert noise.problem.endswith("σ = 1.9.")


def test_an_embeds_undefined_metrics_share_a_finding_and_the_grid_can_define_them(viewer, reading):
    embedded = confirmed_table(reading=reading, text=TASKS)
    assert [each.problem for each in found(viewer, embedded.embed)] == ["“Birds” and “Cars” are never defined."]
    edit_table(table=embedded, patch={"columns": {each.id: {"definition": "Hits"} for each in embedded.grid.columns}})
    assert found(viewer, embedded.embed) == []


def test_an_embed_that_is_not_weighed_does_not_pass(viewer, reading):
    embed = paste_table(reading=reading, text=table()).embed
    source = written(results=METRIC + embed)
    write(reading.scope, BODY, source)
    [finding] = current_findings(Worksheet(viewer, reading)).open
    assert (finding.line, "Which rows are theirs?" in finding.mend) == (line_of(source, embed), True)


def test_the_checks_quote_no_table_that_the_viewer_may_not_see(owner, teammate):
    results = f"{confirmed_table(reading=make_reading(owner), text=NOISY).embed}\n\n{METRIC}Gated outperforms Dense."
    mine, theirs = ({each.rule for each in found(Viewer.of(user), results)} for user in (owner, teammate))
    assert mine - theirs == {"noise-as-gain"}


def test_a_file_is_checked_without_its_embedded_tables_and_says_so(tmp_path):
    path = tmp_path / "summary.md"
    path.write_text(written(results="![[results:0b0e7c0e-5a57-4a3e-9c59-2f8f4d1c7a10]]\n\nIt reaches 87.0."))
    report = inspect(path)
    assert (report["findings"], "Embedded tables" in report["warnings"][0]) == ([], True)
