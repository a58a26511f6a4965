"""Which cells run, and which outputs are kept."""

import pytest

from notes.writing.cells.actions import save_output
from notes.writing.cells.outputs import Output, Piece
from notes.writing.texts.folio import Folio
from tests.support.making import make_reading, write


@pytest.mark.parametrize(
    ("codes", "ran"),
    [
        (["x = 21", "x * 2"], [0, 1]),
        (["x = 21", "while True: pass", "y = 1", "x * 2"], [0, 3]),
        (["x = []", "x.append(42)", "x[0]"], [0, 1, 2]),
        (["def f(): return g", "g = 42", "f()"], [0, 1, 2]),
        (["def f():\n    global g\n    g = 42", "f()", "g"], [0, 1, 2]),
        (["from math import *", "isqrt(42 * 42)"], [0, 1]),
        (["x = 40", "x += 1", "x += 1", "x"], [0, 1, 2, 3]),
        (["x = 42", "x / 0", "x"], [0, 1, 2]),
        (["x = i = 1 / 0", "x = 0\nfor i in range(7): x += 6\n(lambda i: i)(x)"], [0, 1]),
    ],
)
def test_a_cell_first_runs_those_that_it_needs(run, codes, ran):
    outputs = run(*codes)
    assert (list(outputs), outputs[ran[-1]].text) == (ran, "42")
    assert list(run(*codes)) == ran[-1:]


def test_an_edited_cell_runs_again_with_all_that_follow_from_it(run):
    run("a = 1", "b = a + 1", "b")
    assert {index: each.text for index, each in run("a = 5", "b = a + 1", "b").items()} == {0: "", 1: "", 2: "6"}
    assert run("a = 1", "b = a + 1", "b")[2].text == "2"
    assert list(run("c = 0", "a = 1", "b = a + 1", "b")) == [3]
    run("a = 1", "b = a + 1", "b", target=0)
    assert list(run("a = 1", "b = a + 1", "b")) == [1, 2]


@pytest.mark.parametrize("broken", ["x = 1 / 0", "x = (", "def x(:", "import torch as x", "y = [1]\ny[5] = x = 2"])
def test_a_cell_does_not_run_after_one_that_it_needs_has_failed(run, broken):
    run("x = 1", "x")
    for _ in range(2):
        assert {index: output.failed for index, output in run(broken, "x").items()} == {0: True}


def test_a_variable_goes_with_the_code_that_set_it(run):
    run("hist = old = 1", "old")
    assert "NameError" in run("new = 1", "old")[1].text
    assert run("hist([1])")[0].charts


def test_each_text_has_its_own_variables_and_says_so(run):
    run("x = 1", text="plan")
    assert "defined in another text" in run("x", text="notes")[0].text
    assert "another text" not in run("y", text="notes")[0].text


def test_a_text_runs_the_cells_of_its_base_only_for_what_it_lacks(run):
    base = ["import math", "def f(x): return math.isqrt(x)", "1 / 0"]
    assert list(run("import math\nmath.pi", base=base)) == [0]
    assert {index: each.text for index, each in run("f(49)", base=base).items()} == {-3: "", -2: "", 0: "7"}
    assert run("f(49)", base=["def f(x): return -x"])[0].text == "-49"


def test_an_output_is_stale_once_the_code_that_it_borrowed_has_changed(owner, viewer):
    scope = make_reading(owner).scope
    write(scope, "plan.code", "```python\nx = 1\n```")
    text = write(scope, "plan.mathematics", "```python\nx\n```")
    save_output(text=text, index=0, code="x", output=Output(), base="plan.code")
    write(scope, "plan.code", "A remark.\n\n```python\nx = 1\n```")
    assert "has changed" not in Folio(viewer, scope).html(text.slot)
    write(scope, "plan.code", "```python\nx = 2\n```")
    assert "The code above has changed" in Folio(viewer, scope).html(text.slot)


def test_a_failure_does_not_replace_what_the_same_code_put_out_when_it_worked(owner):
    text = write(make_reading(owner).scope, "plan.code", "```python\nx\n```")

    def save(code, kind, words):
        saving = save_output(text=text, index=0, code=code, output=Output(pieces=[Piece(kind=kind, text=words)]))
        return saving.replaced, saving.cells[0].output.text

    assert save("x", "error", "NameError") == (True, "NameError")
    assert save("x", "result", "42") == (True, "42")
    assert save("x", "error", "Stopped.") == (False, "42")
    text = write(text.scope, text.slot, "```python\ny\n```")
    assert save("y", "error", "NameError") == (True, "NameError")
