import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from notes.writing.markup import render, render_within_deadline
from notes.writing.markup.report import inspect

NOTE = "# Hölder\n\nThe bound is $a ± b$, as the café's notes on [[Gated units]] say.\n\n$$\nx\n$$\n"


def test_each_thread_gets_its_own_answer():
    sources = [f"Text {number} has $x_{number}$ and [[a link]]" for number in range(12)]
    with ThreadPoolExecutor(4) as threads:
        rendered = list(threads.map(lambda source: render_within_deadline(source, seconds=60), sources))
    assert rendered == [render(source) for source in sources]


def test_a_slow_text_shows_as_typed_and_the_next_is_rendered():
    slow = render_within_deadline("<b> [[Kept]] " + "*a* [b](c) " * 20_000, seconds=0.001)
    assert not slow.formatted
    assert slow.html.startswith('<pre class="unformatted">&lt;b&gt;')
    assert [link.target for link in slow.links] == ["Kept"]
    assert render_within_deadline("*a*", seconds=60).html == "<p><em>a</em></p>"


def test_the_child_ends_quietly_with_a_killed_parent():
    script = "import os, notes.writing.markup as m; m.render_within_deadline('x'); os._exit(9)"
    # The child shares the parent's stderr, so this returns only when both have ended.
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert (result.returncode, result.stderr) == (9, b"")


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\n"), ("cp1252", "\r")])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    path = tmp_path / "note.md"
    path.write_text(NOTE, encoding=encoding, newline=newline)
    report = inspect(path)
    assert report["html"] == render(NOTE).html
    assert [formula["tex"] for formula in report["formulas"]] == ["a ± b", "x"]
    assert report["links"] == ["Gated units"]


def test_a_binary_file_is_refused(tmp_path):
    path = tmp_path / "note.md"
    path.write_bytes(bytes(range(256)) * 4)
    with pytest.raises(ValueError, match="not a text file"):
        inspect(path)
