import json
import subprocess
import sys

import pytest

from readings.site.inspection import REPORTS
from tests.notes.writing.texts.samples import png
from tests.support.processes import environment, threepass


def test_inspect_prints_utf8_json_whatever_the_terminal_and_stores_nothing(tmp_path):
    note = tmp_path / "note.md"
    note.write_text("Größe $α_i$", encoding="utf-8")
    printed = threepass("inspect", "note", note, data=tmp_path / "data", PYTHONIOENCODING="ascii").stdout
    assert [formula["tex"] for formula in json.loads(printed)["formulas"]] == ["α_i"]
    assert not (tmp_path / "data").exists()


def test_inspect_starts_without_django(tmp_path):
    (tmp_path / "note.md").write_text("A note.")
    code = "import sys; from readings.site.cli import main; main(); sys.exit('django' in sys.modules)"
    command = [sys.executable, "-c", code, "inspect", "note", tmp_path / "note.md"]
    assert subprocess.run(command, env=environment(tmp_path), capture_output=True).returncode == 0


@pytest.mark.parametrize(("name", "reason"), [("absent.md", "No such file or directory"), (".", "Is a directory")])
def test_a_file_that_cannot_be_read_gets_one_line(tmp_path, name, reason):
    refused = threepass("inspect", "note", tmp_path / name, data=tmp_path, check=False)
    assert (refused.returncode, refused.stdout, refused.stderr) == (1, "", f"{tmp_path / name}: {reason}\n")


@pytest.mark.parametrize("kind", REPORTS)
def test_a_file_of_the_wrong_kind_gets_one_line(tmp_path, kind):
    (path := tmp_path / "picture").write_bytes(png())
    pdf = ["--pdf", path] * (kind == "source")
    refused = threepass("inspect", kind, path, *pdf, data=tmp_path, check=False)
    assert (refused.returncode, refused.stdout, refused.stderr.count("\n")) == (1, "", 1)
