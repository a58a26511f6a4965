import pytest

from notes.evidence.results.edits import keyed, patched, split, stored, transposed
from notes.evidence.results.grid import Grid, from_table, new_key
from notes.evidence.results.weighing import plot_of, weighings
from notes.evidence.tables.model import TableError
from notes.evidence.tables.read import read_table

TRANSLATION = r"""Model & \multicolumn{2}{c}{BLEU} & \multicolumn{2}{c}{Training Cost (FLOPs)} \\
& News & Talks & News & Talks \\ \hline
Recurrent & 24.6 & 39.9 & 2e19 & 1e17 \\
Convolutional & 26.36 & 38.0 & 7.7e19 & 1e21 \\
Gated (base) & 27.3 & 38.1 & \multicolumn{2}{c}{3.3e18} \\
Gated (big) & 28.4 & 41.8 & \multicolumn{2}{c}{2.3e19} \\"""


def grid_of(text):
    return from_table(read_table(text))


def said(grid, question, place=0):
    return " ".join(remark.text for remark in weighings(grid)[place].remarks.get(question, ()))


def with_column(grid, place=0, **settings):
    return patched(grid, {"columns": {grid.columns[place].id: settings}})


def with_cell(grid, row, column=0, **cell):
    return patched(grid, {"rows": {grid.rows[row].id: {"cells": {grid.columns[column].id: cell}}}})


def test_gap_spread_and_cost_are_worked_out_with_nothing_set():
    grid = grid_of(TRANSLATION)
    assert [remark.text for remark in weighings(grid)[0].summary] == [
        "Gated (big) is 2.04 BLEU ahead of the best baseline, Convolutional (28.4 against 26.36).",
        "No spread reported, so nothing tells the gap of 2.04 from run-to-run variation.",
        "Gated (big) comes at 0.30 of the training cost of Convolutional (2.3 × 10¹⁹ against 7.7 × 10¹⁹ FLOPs).",
    ]
    assert said(grid, "metric") == "BLEU on News; higher is better. No definition noted yet."


def test_a_cost_that_spans_columns_holds_for_each():
    [remark] = weighings(grid_of(TRANSLATION))[1].remarks["cost"]
    assert "230 times the training cost of Recurrent" in remark.text
    assert remark.flagged


def test_the_reader_picks_the_proposed_row_and_the_cost():
    grid = grid_of(TRANSLATION)
    grid = with_column(grid, proposed_row=grid.rows[2].id, cost_column=grid.columns[3].id)
    assert said(grid, "baselines").startswith("Gated (base) is 0.94 BLEU ahead")
    assert "0.0033 of the training cost" in said(grid, "cost")
    assert said(with_column(grid, cost_column="none"), "cost") == "The table gives no cost for this result."


def test_an_unknown_metric_waits_for_its_direction():
    grid = grid_of("Method,Drift\nOld,18.9 ± 0.3\nOlder,20.2\nOurs,18.1 ± 0.1")
    assert weighings(grid)[0].gain is None
    assert "The gap of 0.8 is beyond the spread" in said(with_column(grid, direction="down"), "variation")


def test_a_standard_error_asks_for_the_runs_and_a_cell_can_differ_from_its_column():
    grid = with_column(grid_of("Method,F1\nOld,85.0\nOurs,85.3 ± 0.2"), spread_kind="se")
    assert "how many runs" in said(grid, "variation")
    grid = with_column(grid, runs=4)
    assert said(grid, "variation") == "The gap of 0.3 is noise: it is under σ = 0.4."
    assert "beyond the spread" in said(with_cell(grid, 1, spread_kind="sd"), "variation")


def test_an_interval_counts_only_once_it_is_said_to_be_one():
    grid = grid_of('Method,F1\nOld,3.0\nOurs,"3.1 (2.8, 3.4)"')
    assert said(grid, "variation").startswith("No spread reported")
    assert "noise" in said(with_column(grid, spread_kind="ci95"), "variation")


def test_a_cell_with_two_numbers_is_left_out_aloud_until_one_is_picked():
    grid = grid_of("Method,Error\nWeak,9.0\nStrong,7.54 (7.72±0.16)\nOurs,7.6")
    assert said(grid, "baselines").endswith("Left out, as no single number was read: Strong.")
    assert said(with_cell(grid, 1, pick=1), "baselines").endswith("Strong (7.6 against 7.72 ± 0.16).")


def test_costs_in_different_units_give_no_ratio():
    assert "different units" in said(grid_of("Method,F1,Time\nOld,1,30 min\nOurs,2,3 h"), "cost")


def test_ablations_and_rows_set_aside_are_no_baselines():
    grid = grid_of("Method,F1\nHuman,99\nOld,70\nOurs,75 ± 1\nw/o gate,74.5\nw/o norm,71")
    grid = patched(grid, {"rows": {grid.rows[0].id: {"role": "aside"}}})
    assert "5 F1 ahead of the best baseline, Old" in said(grid, "baselines")
    assert said(grid, "ablation") == "Against Ours: “w/o norm” is 4 behind; “w/o gate” is 0.5 behind (noise)."


def test_rows_of_one_method_are_told_apart():
    grid = grid_of("Model,Mode,Kind,F1\nNet,private,a,1\nNet,open,a,2\nOld,open,a,3\nOld,open,a,4")
    assert list(grid.labels.values()) == ["Net, private", "Net, open", "Old (row 3)", "Old (row 4)"]


def test_the_plot_sets_scores_against_their_cost():
    grid = grid_of(TRANSLATION)
    assert "Gated (big): 41.8 at 2.3 × 10¹⁹" in plot_of(grid, grid.columns[1])


def test_splitting_a_column_names_its_parts():
    grid = grid_of("Method,MNLI (m/mm),Other\nOld,80.6/80.1,1\nOurs,84.6,2")
    assert split(grid, grid.columns[0].id).as_text() == [
        ["Method", "Role", "MNLI (m)", "MNLI (mm)", "Other"],
        ["Old", "baseline", "80.6", "80.1", "1"],
        ["Ours", "proposed", "84.6", "", "2"],
    ]
    with pytest.raises(TableError, match="more than one number"):
        split(grid, grid.columns[1].id)


def test_methods_across_the_top_become_rows():
    assert transposed(grid_of("Task,Metric,Old,Ours\nNews,F1,1,2\n,Loss,3,4")).as_text() == [
        ["Method", "Role", "News / F1 ↑", "News / Loss ↓"],
        ["Old", "baseline", "1", "3"],
        ["Ours", "proposed", "2", "4"],
    ]


def test_a_grid_survives_being_stored_and_an_empty_patch():
    grid = grid_of(TRANSLATION)
    assert keyed(patched(Grid.model_validate(stored(grid)), {})) == keyed(grid)


def test_typing_into_a_row_and_column_removed_elsewhere_keeps_the_words():
    grid = patched(grid_of(TRANSLATION), {"rows": {new_key(): {"position": 9, "cells": {new_key(): {"text": "kept"}}}}})
    assert grid.as_text()[-1][-1] == "kept"


@pytest.mark.parametrize(
    "patch",
    [
        {"rows": []},
        {"rows": None},
        {"rows": {"x": {}}},
        {"rows": {new_key(): 3}},
        {"columns": {new_key(): {"runs": 0}}},
        {"columns": {new_key(): {"name": "x" * 1001}}},
        {"columns": {new_key(): {} for _ in range(100)}},
    ],
    ids=range(7),
)
def test_a_bad_patch_is_refused(patch):
    with pytest.raises(TableError):
        patched(grid_of(TRANSLATION), patch)


def test_a_typed_cell_holds_two_numbers_where_its_heading_names_two():
    grid = with_cell(grid_of("Model,top-1 (top-5)\nA,1.5"), 0, text="21.43 (5.71)")
    assert grid.rows[0].cell(grid.columns[0]).content.parts == ("21.43", "5.71")
