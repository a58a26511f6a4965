"""Runs a text's cells inside Pyodide. Its caps lie within those of the server (notes/writing/cells/outputs.py)."""

import ast
import io
import json
import linecache
import sys
import traceback
from collections import defaultdict
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any

from . import pyplot
from .charts import OFFERED, Unechoed
from .needs import depend_on, names_in, needed_by

MOST_CHARACTERS = 20_000
MOST_OF_A_TRACEBACK = 4_000
NO_SUCH_PACKAGE = "Cells have NumPy and the standard library. For more, run the code as a Jupyter notebook."
IN_ANOTHER_TEXT = "It is defined in another text. Each text's cells have their own variables."

Send = Callable[[dict[str, Any]], None]


class Printer:
    """It sends each piece of a cell's output at once, so that an endless loop shows what it prints."""

    def __init__(self, send: Send) -> None:
        self.send = send
        self.room = MOST_CHARACTERS

    def say(self, kind: str, text: str) -> None:
        if self.room < 0 or not text:
            return
        self.send({"piece": {"kind": kind, "text": text[: self.room]}})
        self.room -= len(text)
        if self.room < 0:
            self.send({"piece": {"kind": "stderr", "text": f"\n[Cut off at {MOST_CHARACTERS:,} characters.]\n"}})


class Stream(io.TextIOBase):
    """It writes to whichever cell is running, since a logger that an earlier cell made holds on to it."""

    def __init__(self, kind: str) -> None:
        self.kind = kind

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        printer.say(self.kind, text)
        return len(text)


@dataclass(frozen=True)
class Ran:
    moment: int
    ended_well: bool


class Text:
    """The variables of one text's cells, and which of those cells have run."""

    def __init__(self) -> None:
        self.variables: dict[str, Any] = {"__name__": "__main__", **pyplot.BUILT_IN}
        # By a cell's code, and by how many cells above it have the same.
        self.ran: dict[tuple[str, int], Ran] = {}

    def run(self, base: list[str], own: list[str], target: int, send: Send) -> None:
        """Runs the target, after whichever cells it needs that have not run as they now stand.

        Those of `base`, another text, count as above it if it lacks something that they set. They are numbered below 0.
        """
        codes = base + own
        keys = [(code, codes[:index].count(code)) for index, code in enumerate(codes)]
        self._forget_all_but(keys)
        borrows = any(depend_on(code, own[: target + 1]) for code in base)
        first, last = 0 if borrows else len(base), len(base) + target
        order = [*(first + index for index in needed_by(last - first, codes[first:])), last]
        latest = 0
        for place, index in enumerate(order):
            ran = self.ran.get(keys[index])
            is_vital = depend_on(codes[index], [codes[later] for later in order[place + 1 :]])
            if index == last or ran is None or ran.moment < latest or (is_vital and not ran.ended_well):
                name = f"<cell {index - len(base) + 1}>" if index >= len(base) else f"<cell {index + 1} under Code>"
                send({"started": index - len(base)})
                ran = self.ran[keys[index]] = Ran(next(moments), self._execute(name, codes[index], send))
                send({"ended": {"well": ran.ended_well, "borrowed": borrows, "charts": pyplot.take_charts()}})
            if is_vital and not ran.ended_well:
                return
            latest = ran.moment

    def _forget_all_but(self, keys: list[tuple[str, int]]) -> None:
        """A variable goes with the code that set it, so that nothing works now and fails after a reload."""
        still_set = {name for code, _ in keys for name in names_in(code).assigned}
        for key in set(self.ran).difference(keys):
            del self.ran[key]
            for name in names_in(key[0]).assigned - still_set:
                self.variables.pop(name, None)
        self.variables.update(pyplot.BUILT_IN | self.variables)

    def _execute(self, name: str, code: str, send: Send) -> bool:
        global printer
        printer = Printer(send)
        ended_well = True
        with redirect_stdout(streams[0]), redirect_stderr(streams[1]):
            try:
                value = evaluate(code, name, self.variables)
                if value is not None and not isinstance(value, Unechoed):
                    printer.say("result", repr(value))
            except BaseException as error:  # exit() must not end the interpreter
                ended_well = False
                send({"piece": {"kind": "error", "text": explained(error, self)}})
        return ended_well


printer = Printer(lambda message: None)
streams = Stream("stdout"), Stream("stderr")
texts: defaultdict[str, Text] = defaultdict(Text)
moments = count(1)


def run(request: str, send: Callable[[str], None]) -> None:
    """The request, and all that is sent, are JSON."""
    asked = json.loads(request)
    texts[asked["text"]].run(asked["base"], asked["codes"], asked["target"], lambda message: send(json.dumps(message)))


def stand_in_for_matplotlib() -> None:
    package = ModuleType("matplotlib")
    vars(package).update(pyplot=pyplot, use=pyplot.nothing)
    sys.modules.update({"matplotlib": package, "matplotlib.pyplot": pyplot})


def evaluate(code: str, name: str, variables: dict[str, Any]) -> Any:
    """As in Jupyter, a last line that is an expression gives the cell's value, unless a semicolon ends it."""
    linecache.cache[name] = (len(code), None, [f"{line}\n" for line in code.split("\n")], name)
    module = compile(code, name, "exec", ast.PyCF_ONLY_AST)
    shows = module.body and isinstance(module.body[-1], ast.Expr) and not code.rstrip().endswith(";")
    last = ast.Expression(module.body.pop().value) if shows else None
    exec(compile(module, name, "exec"), variables)
    return eval(compile(last, name, "eval"), variables) if last else None


def explained(error: BaseException, text: Text) -> str:
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if Path(frame.filename).parent != Path(__file__).parent]
    if isinstance(error, ImportError) and (error.name or "").startswith("matplotlib"):
        report.__notes__ = [OFFERED]
    elif isinstance(error, ModuleNotFoundError):
        report.__notes__ = [NO_SUCH_PACKAGE]  # Pyodide's own note advises a download, which cannot work here.
    elif isinstance(error, NameError) and any(error.name in each.variables for each in texts.values() if each != text):
        report.__notes__ = [IN_ANOTHER_TEXT]
    told = "".join(report.format()).rstrip()
    half = MOST_OF_A_TRACEBACK // 2
    return told if len(told) <= MOST_OF_A_TRACEBACK else f"{told[:half]}\n[…]\n{told[-half:]}"
