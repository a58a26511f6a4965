"""Tables as the first release stored them, which did not ask which rows are the paper's own."""

import json
from importlib import import_module
from uuid import uuid4

import pytest
from django.apps import apps

from notes.evidence.results.actions import restore_snapshot
from notes.evidence.results.editor import editor_state
from notes.evidence.results.models import ResultsTable
from notes.exchange.examples.worked.building import add_example
from notes.exchange.exports.records import library_json
from notes.exchange.exports.selection import Selection
from notes.exchange.imports.json_export.importer import Export
from readings.teams.access import Viewer
from tests.support.making import make_reading

NAMES = ("Emb", "Emb (ours)", "Emb + GS")
IDS = [str(uuid4()) for _ in range(8)]


def content(roles, names=NAMES, pasted=False):
    """A "p" for each proposed row. A table that was pasted over another has other ids."""
    rows = [
        {"id": key, "method": name} | ({"role": "proposed"} if role == "p" else {})
        for key, name, role in zip(IDS[4 * pasted :], names, roles, strict=False)
    ]
    return {"columns": [], "rows": rows}


def stored(reading, *states):
    table = ResultsTable.objects.create(reading=reading, content=states[-1], version=len(states))
    for state in states[:-1]:
        table.snapshots.create(content=state, reason="while editing")
    return table


def migrate():
    import_module("notes.evidence.results.migrations.0002_confirmed_roles").settle(apps, None)


@pytest.mark.parametrize(
    ("states", "confirmed"),
    [
        ([content("-p-")], False),
        ([content("-p-"), content("--p")], True),
        ([content("-p-"), content("--p"), content("-p-")], False),
        ([content("-p-"), content("-p-", ("Emb", "Renamed", "Last"))], False),
        ([content("-p-"), content("-p-p", (*NAMES, "Added"))], True),
        ([content("p--"), content("-p-", pasted=True)], False),
        ([content("-p-"), content("--p", pasted=True)], True),
        ([content("-p-"), content("-p-", ("Old", "New", "Added"), pasted=True)], False),
    ],
    ids=["untouched", "set", "set back", "renamed", "added as theirs", "pasted", "pasted and set", "pasted, added to"],
)
def test_only_roles_that_the_reader_set_stay_confirmed(owner, states, confirmed):
    table = stored(make_reading(owner), *states)
    migrate()
    assert ResultsTable.objects.get(pk=table.pk).content == states[-1] | {"confirmed": confirmed}


def test_an_earlier_state_comes_back_as_confirmed_as_it_was(owner):
    stored(make_reading(owner), content("-p-"), content("--p"), content("--p", ("Emb", "Rerun", "New")))
    migrate()
    table = ResultsTable.objects.get()
    came_back = []
    for snapshot in list(table.snapshots.all()):
        restore_snapshot(table=table, snapshot=snapshot)
        came_back.append(table.grid.confirmed)
    assert came_back == [True, False]


def test_an_export_is_judged_in_the_same_way_unless_it_says(owner, viewer, stranger, tmp_path):
    reading = make_reading(owner)
    stored(reading, content("-p-"))
    stored(reading, content("-p-"), content("--p"))
    stored(reading, content("-p-"), content("--p") | {"confirmed": False})
    (path := tmp_path / "export.json").write_text(json.dumps(json.loads(b"".join(library_json(Selection(viewer))))))
    Export.at(path).bring_in(Viewer.of(stranger), lambda tally: None)
    imported = ResultsTable.objects.filter(reading__reader=stranger)
    assert [table.content["confirmed"] for table in imported] == [False, True, False]


def test_the_worked_example_does_not_ask_but_a_table_added_to_it_does(viewer):
    reading = add_example(viewer=viewer)
    example = reading.results_tables.get()
    assert example.outcome.question is None
    example.snapshots.all().delete()
    del example.content["confirmed"]
    example.version = 1
    example.save()
    stored(reading, content("-p-"))
    migrate()
    assert [table.grid.confirmed for table in reading.results_tables.all()] == [True, False]


def test_a_direction_that_its_name_no_longer_settles_is_asked_for_with_that_guess(owner):
    grid = content("--p") | {"columns": [{"id": IDS[7], "name": "Score"}]}
    for number, row in enumerate(grid["rows"]):
        row["cells"] = {IDS[7]: {"text": f"{number}.5"}}
    stored(make_reading(owner), content("-p-"), grid)
    migrate()
    table = ResultsTable.objects.get()
    assert table.outcome.question.question == "Is higher or lower better for Score?"
    assert editor_state(table)["columns"][IDS[7]]["guess"] == "up"
