import pytest

from notes.evidence.results import actions
from notes.evidence.results.cells import find_cell, scored_cells
from notes.evidence.results.edits import split
from notes.evidence.results.grid import from_table
from notes.evidence.results.proposal import propose_grid
from notes.evidence.results.rereading import in_place_of
from notes.evidence.tables.read import read_table
from notes.evidence.tables.swapping import SWAPPED
from tests.notes.evidence.results.grids import grid_of, with_cell, with_column, with_rows
from tests.support.audits import audit_now
from tests.support.making import make_paper_with_pdf, make_reading

SCORES = "Method,News,Talks\nConv,1.5,2.5\nGated,3.5,4.5\nParser,5.5,6.5"


def again(old, text):
    return in_place_of(old, from_table(read_table(text)))


def ids(parts):
    return [part.id for part in parts]


def test_the_same_table_keeps_its_ids_and_all_that_the_reader_set():
    old = with_rows(grid_of(SCORES), role=["aside", "proposed", "baseline"], group=["a", "b", "b"])
    old = with_column(old, direction="down", definition="Misses", runs=3, proposed_row=old.rows[1].id)
    old = with_cell(with_column(old, 1, kind="cost", unit="h"), 0, runs=5)
    assert again(old, SCORES).model_dump() == old.model_dump()


@pytest.mark.parametrize(
    ("text", "rows", "columns"),
    [
        ("Method,Talks,News\nParser,6.5,5.5\nConv,2.5,1.5\nGated,4.5,3.5", [2, 0, 1], [1, 0]),
        ("Method,News,Talks\nConv,1.6,2.6\nGated,3.6,4.6\nParser,5.6,6.6", [0, 1, 2], [0, 1]),
        ("Method,F1 / News,F1 / Talks\nConv-18,1.5,2.5\nGated,3.5,4.5\nTree,5.5,6.5", [0, 1, 2], [0, 1]),
    ],
    ids=["moved", "other numbers", "other names"],
)
def test_rows_and_columns_are_recognised(text, rows, columns):
    old = grid_of(SCORES)
    new = again(old, text)
    assert (ids(new.rows), ids(new.columns)) == (
        [old.rows[at].id for at in rows],
        [old.columns[at].id for at in columns],
    )
    assert (new.confirmed, new.warnings) == (True, [])


def test_rows_of_one_name_are_told_apart_by_their_numbers():
    old = grid_of("Method,F1\nNet,1.5\nNet,2.5")
    assert ids(again(old, "Method,F1\nNet,0.5\nNet,2.5\nNet,1.5").rows)[1:] == ids(old.rows)[::-1]


def test_a_new_row_is_asked_about_and_what_is_gone_is_named():
    old = with_rows(grid_of(SCORES), role=["proposed", "baseline", "baseline"])
    new = again(old, "Method,News,Mail\nConv,1.5,8.5\nGated,3.5,9.5\nTree,7.5,0.5")
    assert (new.confirmed, new.rows[0].role) == (False, "proposed")
    assert new.warnings[0].startswith("Not found again: the row “Parser” and the column “Talks”.")


def test_a_column_that_was_split_is_split_again():
    text = "Method,Acc (m/mm)\nOld,80.6/80.1\nOurs,84.6/83.4"
    whole = grid_of(text)
    old = split(whole, whole.columns[0].id)
    assert ids(again(old, text).columns) == ids(old.columns)


def test_a_table_is_pasted_again_the_way_round_that_the_reader_has_it(owner):
    table = actions.paste_table(reading=make_reading(owner), text=SCORES)
    actions.transpose_table(table=table)
    keys = [cell.key for cell in scored_cells([table])]
    actions.paste_over(table=table, text=SCORES)
    assert [cell.key for cell in scored_cells([table])] == keys


def test_methods_across_the_top_are_swapped_and_the_grid_says_so(owner):
    grid = actions.paste_table(reading=make_reading(owner), text="Task,Old,Ours\nNews,1.5,2.5\nTalks,3.5,4.5").grid
    assert [(row.method, row.role) for row in grid.rows] == [("Old", "baseline"), ("Ours", "proposed")]
    assert grid.warnings == [SWAPPED]


def test_the_audits_table_is_proposed_until_the_box_is_moved_and_cells_outlast_reading_again(owner, monkeypatch):
    paper = audit_now(make_paper_with_pdf(owner))
    exhibit = paper.exhibits.get(kind="table")
    with monkeypatch.context() as patch:
        patch.delattr("notes.evidence.results.proposal.on_disk")
        table = actions.create_table(reading=make_reading(owner, paper), grid=propose_grid(exhibit), exhibit=exhibit)
    first, *_, last = scored_cells([table])
    left, top, right, bottom = exhibit.box
    exhibit.box = [left, top, right, top + (bottom - top) * 0.72]
    actions.read_again(table=table, exhibit=exhibit)
    assert (find_cell([table], first.key).score, find_cell([table], last.key)) == (first.score, None)
    assert f"the row “{last.row.method}”" in table.grid.warnings[-1]


def test_a_direction_that_the_reader_left_open_stays_open():
    text = "Method,Accuracy\nOld,1.5\nOurs,2.5"
    old = with_column(grid_of(text), guessed_direction="none")
    assert (old.columns[0].better, again(old, text).columns[0].better) == (None, None)
