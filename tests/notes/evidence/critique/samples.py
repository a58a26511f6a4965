"""Summaries for the tests: the good ones on disk, and a small one whose parts can be swapped."""

from pathlib import Path

import notes
from notes.evidence.critique.checks import check
from notes.evidence.critique.parts import Part
from notes.evidence.critique.summary import parse

EXAMPLE = Path(notes.__file__).parent / "exchange" / "examples" / "worked" / "summary.md"
FOLDER = Path(__file__).parent / "summaries"
GOOD = [EXAMPLE, *sorted(path for path in FOLDER.iterdir() if path.name != "README.md")]

METRIC = "Accuracy is the share of test images labelled correctly.\n\n"
NO_SEEDS = "The paper reports no spread.\n\n"


def table(baseline="85.0 ± 0.2", proposed="87.0 ± 0.4", header="Accuracy ↑"):
    return f"| Method | {header} |\n|---|---|\n| Dense | {baseline} |\n| Gated | {proposed} |\n\n"


PARTS = {
    "abstract": "A neat gate, tested on too little.",
    "problem": "Dense layers waste work. Can a gate skip it?",
    "notation": "| Symbol | Meaning |\n|---|---|\n| $x$ | input |\n| $d_{\\text{model}}$ | width |",
    "idea": "A gate picks the rows.\n\n$$x \\mapsto x^2 \\tag{1}$$",
    "results": METRIC + table(),
    "limitations": "Nothing but small images was tried here. " * 10,
    "use": "No code.",
    "verdict": "No, my inputs are text.",
}


def written(**parts):
    """A sound summary, but for the given parts. A part given as None is left out."""
    bodies = PARTS | parts
    pairs = ((part, bodies[part.name.lower()]) for part in Part)
    return "".join(f"## {part.heading}\n\n{body}\n\n" for part, body in pairs if body is not None)


def findings(source, **options):
    return check(parse(source), **options)


def rules(**parts):
    return [finding.rule for finding in findings(written(**parts))]


def line_of(source, words):
    return source[: source.index(words)].count("\n") + 1
