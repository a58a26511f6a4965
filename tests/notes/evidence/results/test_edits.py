import pytest

from notes.evidence.results.edits import keyed, patched, split, stored, transposed
from notes.evidence.results.grid import Grid, from_table, new_key
from notes.evidence.tables.model import TableError
from notes.evidence.tables.read import read_table
from tests.notes.evidence.results.grids import TRANSLATION, grid_of, with_cell, with_column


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
