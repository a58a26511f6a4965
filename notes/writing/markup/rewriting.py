"""Writes formulas back into Markdown, for a text whose words go where its macros do not hold."""

import re

from notes.writing.markup.formulas import DEFINES, resolve
from notes.writing.markup.scanner import Segment, hidden, join_shown, segments

_BARS = {"|": r"\vert ", r"\|": r"\Vert "}


def without_macros(source: str) -> str:
    """The text with its macros expanded and their definitions left out. A formula that is refused stays as typed."""
    if not DEFINES.search(source):
        return source
    spans = segments(source)
    maths = resolve(spans)
    kept, pieces = [], []
    for span in spans:
        formula, typed = maths.get(span.start), source[span.start : span.end]
        is_dropped = bool(formula and formula.only_defines)
        kept.append(hidden(span, source) if is_dropped else Segment("prose", span.start, span.end, typed))
        pieces.append((formula and formula.expanded and in_place_of(span, source, formula.expanded)) or typed)
    return join_shown(kept, pieces)


def in_place_of(span: Segment, source: str, tex: str) -> str | None:
    """The TeX between dollar signs. None if part of it would end the formula, and go on as Markdown."""
    tex = " ".join(tex.split())
    if source.startswith("|", source.rfind("\n", 0, span.start) + 1):  # in a table
        tex = re.sub(r"\\.|\|", lambda token: _BARS.get(token[0], token[0]), tex).strip()
    spellings = [f"$${tex}$$"] if span.display else [f"${tex}$", f"${{}}{tex}{{}}$"]
    return next((each for each in spellings if [found.kind for found in segments(each)] == ["math"]), None)
