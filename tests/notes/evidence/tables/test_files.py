"""Tables and notes as they are saved in files, through `threepass inspect`."""

import json

import pytest

from notes.evidence.tables.write import to_markdown
from notes.writing.markup import render
from readings.site.inspection import inspect

CSV = "Method,BLEU ↑,Error (%)\nMüller,27.3±0.2,5.1\nWide,26.0,5.5\nOurs,28.4±0.1,4.7\n"


@pytest.fixture
def inspected(tmp_path, capsysbinary):
    def run(kind, content):
        (path := tmp_path / "file").write_bytes(content if isinstance(content, bytes) else content.encode())
        inspect([kind, str(path)])
        printed = capsysbinary.readouterr()
        report = json.loads(printed.out)
        assert printed.err.decode() == "".join(f"{path}: warning: {each}\n" for each in report["warnings"])
        return report

    return run


@pytest.mark.parametrize(
    "saved",
    [
        CSV,
        CSV.encode("utf-8-sig"),
        CSV.encode("utf-16"),
        CSV.replace("Müller", "\x1b[32mMüller\x1b[0m"),
        CSV.replace("\n", "\n,-,%\n", 1),
        CSV.replace(" (%)", "（%）"),
    ],
    ids=["utf-8", "bom", "utf-16", "colour codes", "units row", "wide brackets"],
)
def test_a_table_reads_the_same_however_it_was_saved(inspected, saved):
    table = inspected("table", saved)
    assert table["columns"] == [{"name": "BLEU", "direction": "up"}, {"name": "Error (%)", "direction": None}]
    assert (table["rows"][0]["method"], table["rows"][0]["cells"][0]) == ("Müller", {"value": 27.3, "spread": 0.2})
    assert (len(table["rows"]), table["warnings"]) == (3, [])


@pytest.mark.parametrize("kind", ["table", "note", "summary"])
def test_a_file_that_is_not_utf8_is_said_to_be(inspected, kind):
    [warning] = inspected(kind, CSV.replace(" ↑", "").encode("cp1252"))["warnings"]
    assert "not UTF-8" in warning


@pytest.mark.parametrize(
    ("saved", "named"), [(CSV.replace("5.5", "(5.5)"), "(5.5)"), (f"{CSV}Total,81.7,15.3\n", "Total")]
)
def test_what_may_be_misread_is_named(inspected, saved, named):
    [warning] = inspected("table", saved)["warnings"]
    assert named in warning


def test_a_note_keeps_its_structure_with_no_break_spaces(inspected):
    note = "# Done ✅\n\n> [!tip] Go\n\n5. a[^1]\n   - b\n\n| c | d |\n| --- | --- |\n\n[^1]: e"
    html = inspected("note", note.replace(" ", "\xa0"))["html"]
    assert html.replace("&nbsp;", " ").replace("> ", ">").replace(" <", "<") == render(note).html


def test_a_written_cell_is_no_formula_link_or_mark():
    cell = "[64, 128] [a](b) [[c]] x^[d] ==e== %%f%%"
    assert render(to_markdown([["Name"], [cell]])).plain == f"Name\n{cell}"
