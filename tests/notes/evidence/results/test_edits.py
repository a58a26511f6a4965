from itertools import product

import pytest

from notes.evidence.results.edits import keyed, patched, split, stored, transposed
from notes.evidence.results.grid import Grid, blank, from_table, new_key
from notes.evidence.tables.model import TableError
from notes.evidence.tables.read import read_table
from notes.evidence.tables.swapping import SWAPPED
from tests.notes.evidence.results.grids import TRANSLATION, grid_of, with_cell, with_column, with_rows


def test_rows_of_one_method_are_told_apart():
    grid = grid_of("Model,Mode,Kind,F1\nNet,private,a,1\nNet,open,a,2\nOld,open,a,3\nOld,open,a,4")
    assert list(grid.labels.values()) == ["Net, private", "Net, open", "Old (row 3)", "Old (row 4)"]
    grid = grid_of("Model,Params,F1\nNet,1M,1\nNet,3M,2\nNet†,3M,3\nOld,3M,4")
    assert list(grid.labels.values()) == ["Net, 1M", "Net, 3M", "Net†", "Old"]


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
    assert patched(
        transposed(grid_of("Task,Metric,Old,Ours\nNews,F1,1,2\n,Loss,3,4")), {"confirmed": True}
    ).as_text() == [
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


def answer_to(grid):
    rows = {row.id: {"role": row.role} for row in grid.rows}
    return {"confirmed": True, "rows": rows, "columns": {column.id: {"direction": "up"} for column in grid.metrics}}


def test_an_answer_can_be_sent_twice():
    asked = from_table(read_table(TRANSLATION))
    once = patched(asked, answer_to(asked))
    assert (asked.confirmed, once.confirmed) == (False, True)
    assert keyed(patched(once, answer_to(asked))) == keyed(once)


def test_an_answer_about_rows_that_another_window_replaced_changes_nothing():
    asked = from_table(read_table(TRANSLATION))
    swapped = transposed(asked)
    assert keyed(patched(swapped, answer_to(asked))) == keyed(swapped)


def test_a_guessed_direction_is_not_weighed_and_gives_way_to_a_new_name():
    grid = from_table(read_table("Method,Accuracy drop\nOld,2.5\nOurs,1.5"))
    assert (grid.columns[0].better, grid.columns[0].guessed_direction) == (None, "down")
    assert with_column(grid, name="Accuracy").columns[0].better == "up"


def test_a_row_that_is_added_is_asked_about_once_it_holds_something():
    key = new_key()
    grid = patched(grid_of(TRANSLATION), {"rows": {key: {"position": 9}}})
    assert grid.confirmed
    assert not patched(grid, {"rows": {key: {"method": "Gated (huge)"}}}).confirmed
    assert not with_cell(grid, -1, text="29.0").confirmed
    assert with_cell(patched(grid, {"rows": {key: {"role": "proposed"}}}), -1, text="29.0").confirmed


def test_confirming_an_empty_grid_confirms_no_row_that_is_typed_later():
    assert not with_rows(patched(blank(), {"confirmed": True}), method=["Ours", "", ""]).confirmed


def test_methods_pasted_over_the_old_are_asked_about_but_a_corrected_name_is_not():
    grid = grid_of("Method,F1\nOld,1.5\nOurs,2.5")
    assert not with_rows(grid, method=["Ours", "Old"]).confirmed
    assert with_rows(grid, method=["Older", "Ours"]).confirmed


def test_a_removed_row_comes_back_with_no_question():
    grid = grid_of(TRANSLATION)
    key = grid.rows[0].id
    without = patched(grid, {"rows": {key: None}})
    assert keyed(patched(without, {"rows": {key: keyed(grid)["rows"][key]}})) == keyed(grid)


def test_swapping_keeps_each_cell_its_settings_and_the_notice_of_what_was_left_out():
    grid = with_cell(grid_of("Task,Kind,Old,New\nNews,a,1.5 ± 0.1,2.5/2.6\nTalks,b,3.5,4.5"), 0, 2, pick=1)
    grid = patched(with_column(grid, 1, spread_kind="se", runs=4), {"warnings": ["Left out: 7.5.", SWAPPED]})
    once = transposed(grid)
    for turned in (once, transposed(once)):
        assert turned.warnings == ["Left out: 7.5."]
        for row, column in product(grid.rows, grid.metrics):
            assert turned.score(*turned.crossing(row.id, column.id)) == grid.score(row, column)
