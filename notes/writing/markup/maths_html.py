"""A text's formulas as HTML. Each holds TeX that needs no other, so that it can be typeset wherever it is shown."""

import re
from collections.abc import Mapping
from html import escape

from notes.writing.markup.formulas import Resolved
from notes.writing.markup.labels import Citation
from notes.writing.markup.numbering import Number
from notes.writing.markup.scanner import Segment

_PLAIN_NUMBER = re.compile(r"[\w.-]{1,20}")


def elements(shown: list[Segment], maths: Mapping[int, Resolved], name: str) -> dict[int, str]:
    """The HTML for each formula, by its start."""
    anchors: dict[int, str] = {}
    taken: set[str] = set()
    for span in shown:
        if anchor := _anchor(maths[span.start], name, taken):
            anchors[span.start] = anchor
            taken.add(anchor)
    targets = {number: anchor for start, anchor in anchors.items() for number in maths[start].numbers}
    return {span.start: _element(span, maths[span.start], anchors.get(span.start, ""), targets) for span in shown}


def _anchor(formula: Resolved, name: str, taken: set[str]) -> str:
    """Several texts on a page can each have an equation 1, and a label must lead to that of its own text."""
    if not formula.numbers:
        return ""
    prefix, first = f"eq-{name * any(each.labels for each in formula.numbers)}", formula.numbers[0].tex
    is_free = _PLAIN_NUMBER.fullmatch(first) and prefix + first not in taken
    return prefix + (first if is_free else f"at-{len(taken)}")


def _element(span: Segment, formula: Resolved, anchor: str, targets: Mapping[Number, str]) -> str:
    typed = span.content.strip()
    if formula.problem:
        source, reason = escape(typed, quote=False), escape(formula.problem, quote=False)
        return f'<span class="math-rejected"><code>{source}</code> <small>{reason}</small></span>'
    if formula.citation:
        return formula.citation.space + _citation(formula.citation, targets)
    attributes = " data-display" * span.display
    if anchor:
        attributes += f' id="{anchor}"'
        numbers = [number.tex for number in formula.numbers if _PLAIN_NUMBER.fullmatch(number.tex)]
        attributes += f' data-numbers="{" ".join(numbers)}"' if [anchor.removeprefix("eq-")] != numbers else ""
    if typed != formula.tex:
        attributes += f' data-typed="{escape(typed)}"'
    return f'<span class="math"{attributes}>{escape(formula.tex, quote=False)}</span>'


def _citation(citation: Citation, targets: Mapping[Number, str]) -> str:
    words = escape(citation.words)
    if citation.number is None:
        return f'<span class="unknown-label" title="No numbered equation in this text has this label.">{words}</span>'
    if citation.number not in targets:
        return words
    address, label = targets[citation.number], escape(citation.label)
    return f'<a class="equation-link" href="#{address}" data-label="{label}">{words}</a>'
