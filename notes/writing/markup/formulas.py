"""Makes each formula of a text independent of the others: macros expanded, rows numbered, references filled in.

Pages, excerpts, checks and exports all start from this, so no macro reaches another text, and their numbers agree.
frontend/editor/resolving.ts does the same while a text is typed, and a test compares the two.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count

from notes.writing.markup.labels import Citation, Labels, cited_in
from notes.writing.markup.numbering import NUMBERED, Number, TwoTags, numbered, without_numbering
from notes.writing.markup.scanner import Segment
from readings.latex.macros import DEFINERS, AllowanceSpent, EndlessMacro, Macros
from readings.latex.tokens import without_comments

# Many formulas, each within the limit on expansions, must not add up to a text that takes minutes.
MAX_EXPANDED_CHARACTERS = 1_000_000

_NAME = re.compile(r"\\begin\{[^{}]*\}|\\[A-Za-z@]+|\\.")
_DEFINER = "|".join(sorted(name[1:] for name in DEFINERS))
DEFINES = re.compile(rf"\\(?:{_DEFINER})(?![A-Za-z])")
_PREFIX = re.compile(rf"(?:\\(?:global|long)\s*){{1,2}}(?={DEFINES.pattern})")
_NUMBERS = re.compile(rf"\\(?:tag|label|nonumber|notag|(?:eq)?ref)(?![A-Za-z])|\\begin\{{(?:{NUMBERED})\*?\}}")


@dataclass(frozen=True)
class Resolved:
    tex: str
    numbers: tuple[Number, ...] = ()
    cited: tuple[str, ...] = ()  # labels
    citation: Citation | None = None  # where it is nothing but a reference
    defines: bool = False
    expanded: str = ""  # where it uses or defines a macro: without those, but still with its labels
    problem: str = ""  # why it was refused; `tex` is then as it was typed

    @property
    def only_defines(self) -> bool:
        return self.defines and not self.tex


def resolve(spans: Iterable[Segment]) -> dict[int, Resolved]:
    """Each formula among the spans of one text, by its start."""
    macros, counter = Macros(allowance=MAX_EXPANDED_CHARACTERS), count(1)
    formulas = {span.start: _read(span, macros, counter) for span in spans if span.kind == "math"}
    labels = Labels(number for formula in formulas.values() for number in formula.numbers)
    return {start: _filled(formula, labels) if formula.cited else formula for start, formula in formulas.items()}


def _read(span: Segment, macros: Macros, counter: Iterator[int]) -> Resolved:
    tex = typed = span.content.strip()
    defines, expanded = bool(DEFINES.search(tex)), ""
    try:
        if defines or (macros.known and any(map(macros.known.__contains__, _NAME.findall(tex)))):
            tex = expanded = _expanded(without_comments(tex), macros)
        if not _NUMBERS.search(tex):
            return Resolved(tex, defines=defines, expanded=expanded)
        tex = without_comments(tex).strip()
        tex, numbers = numbered(tex, counter) if span.display else (without_numbering(tex).strip(), [])
    except (EndlessMacro, TwoTags, _Refused) as refusal:
        return Resolved(typed, problem=str(refusal))
    blank_lines = span.content.count("\n", 0, span.content.find(typed))
    numbers = [replace(number, line=number.line + blank_lines) for number in numbers]
    return Resolved(tex, tuple(numbers), tuple(cited_in(tex)), defines=defines, expanded=expanded)


class _Refused(ValueError):
    pass


def _expanded(tex: str, macros: Macros) -> str:
    braces = re.sub(r"\\.", "", tex)
    if braces.count("{") != braces.count("}"):
        raise _Refused("Its braces do not match.")
    with suppress(AllowanceSpent):
        if macros.allowance >= 0:
            return macros.expand(_PREFIX.sub("", tex)).strip()
    raise _Refused(f"This text’s macros expand to more than the limit of {MAX_EXPANDED_CHARACTERS:,} characters.")


def _filled(formula: Resolved, labels: Labels) -> Resolved:
    return replace(formula, tex=labels.filled(formula.tex), citation=labels.citation(formula.tex))
