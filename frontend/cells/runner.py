"""Runs a text's cells inside Pyodide. Its caps lie within those of the server (notes/writing/cells/outputs.py)."""

import ast
import io
import json
import linecache
import math
import traceback
from contextlib import redirect_stderr, redirect_stdout

MOST_CHARACTERS = 20_000
MOST_OF_A_TRACEBACK = 4_000
MOST_LINES = 6
MOST_POINTS = 1_000
LONGEST_LABEL = 60
NO_SUCH_PACKAGE = "Cells have NumPy and the standard library. For more, run the code as a Jupyter notebook."


class Cell:
    """What one run puts out. `send(kind, text)` takes each piece at once, so that an endless loop shows its output."""

    def __init__(self, send):
        self.send = send
        self.room = MOST_CHARACTERS
        self.chart = {"lines": [], "xlabel": "", "ylabel": ""}

    def say(self, kind, text):
        if self.room < 0 or not text:
            return
        self.send(kind, text[: self.room])
        self.room -= len(text)
        if self.room < 0:
            self.send("stderr", f"\n[Cut off at {MOST_CHARACTERS:,} characters.]\n")


class Stream(io.TextIOBase):
    """It writes to whichever cell is running, since a logger that an earlier cell made holds on to it."""

    def __init__(self, kind):
        self.kind = kind

    def writable(self):
        return True

    def write(self, text):
        running.say(self.kind, text)
        return len(text)


running = Cell(lambda kind, text: None)
streams = Stream("stdout"), Stream("stderr")
namespaces = {}


def plot(x, y=None, label="", xlabel="", ylabel=""):
    """Draw a line through the points. The lines of one cell share a chart; plot(y) counts x from 0."""
    try:
        ys = [float(value) for value in (x if y is None else y)]
        xs = [float(value) for value in (range(len(ys)) if y is None else x)]
    except (TypeError, ValueError):
        raise TypeError("plot(x, y) takes two flat sequences of numbers") from None
    if len(xs) != len(ys):
        raise ValueError(f"plot(x, y) needs as many x as y, and got {len(xs)} and {len(ys)}")
    points = [point for point in zip(xs, ys, strict=True) if abs(point[0]) <= 1e300 and abs(point[1]) <= 1e300]
    if not points:
        raise ValueError("plot(x, y) got no finite point to draw")
    chart = running.chart
    if len(chart["lines"]) == MOST_LINES:
        raise ValueError(f"a cell's chart holds up to {MOST_LINES} lines")
    chart["lines"].append({"label": str(label)[:LONGEST_LABEL], "points": thinned(points)})
    chart["xlabel"] = str(xlabel)[:LONGEST_LABEL] or chart["xlabel"]
    chart["ylabel"] = str(ylabel)[:LONGEST_LABEL] or chart["ylabel"]


def thinned(points):
    """Both ends, and the lowest and highest point of each stretch, so that no spike is lost."""
    if len(points) <= MOST_POINTS:
        return points
    width = math.ceil(len(points) / (MOST_POINTS // 2 - 1))
    stretches = (range(start, min(start + width, len(points))) for start in range(0, len(points), width))
    kept = {pick(stretch, key=lambda at: points[at][1]) for stretch in stretches for pick in (min, max)}
    return [points[at] for at in sorted({0, len(points) - 1, *kept})]


def run(text, number, code, send):
    """Run cell `number` with the variables of its `text`. Gives its chart as JSON, and whether it ended well."""
    global running
    running = Cell(send)
    namespace = namespaces.setdefault(text, {"__name__": "__main__", "plot": plot})
    ended_well = True
    with redirect_stdout(streams[0]), redirect_stderr(streams[1]):
        try:
            if (value := evaluate(code, f"<cell {number}>", namespace)) is not None:
                running.say("result", repr(value))
        except BaseException as error:  # exit() must not end the interpreter
            ended_well = False
            send("error", explained(error))
    return json.dumps({"ok": ended_well, "chart": running.chart if running.chart["lines"] else None})


def evaluate(code, name, namespace):
    """As in Jupyter, a last line that is an expression gives the cell's value, unless a semicolon ends it."""
    linecache.cache[name] = (len(code), None, [f"{line}\n" for line in code.split("\n")], name)
    module = compile(code, name, "exec", ast.PyCF_ONLY_AST)
    shows = module.body and isinstance(module.body[-1], ast.Expr) and not code.rstrip().endswith(";")
    last = ast.Expression(module.body.pop().value) if shows else None
    exec(compile(module, name, "exec"), namespace)
    return eval(compile(last, name, "eval"), namespace) if last else None


def explained(error):
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if frame.filename != run.__code__.co_filename]
    if isinstance(error, ModuleNotFoundError):
        report.__notes__ = [NO_SUCH_PACKAGE]  # Pyodide's own note advises a download, which cannot work here.
    told = "".join(report.format()).rstrip()
    half = MOST_OF_A_TRACEBACK // 2
    return told if len(told) <= MOST_OF_A_TRACEBACK else f"{told[:half]}\n[…]\n{told[-half:]}"
