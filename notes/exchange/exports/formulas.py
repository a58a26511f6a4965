"""A text's formulas in Markdown, each of which needs no other. So a macro cannot reach the next text in a file."""

import re
from collections import defaultdict
from itertools import count, cycle
from textwrap import shorten

from notes.exchange.exports.prose import as_code
from notes.passes.highlights.places import as_plain_markdown
from notes.writing import markup
from notes.writing.markup.formulas import Resolved, resolve
from notes.writing.markup.labels import Citation
from notes.writing.markup.numbering import Number
from notes.writing.markup.rewriting import in_place_of

_BLACKBOARD = re.compile(r"\\math(?:bbm|ds)(?![A-Za-z])")  # MathJax has neither


class Formulas:
    """`labels` are those that the document's other texts took. Without them, references become plain numbers."""

    def __init__(self, body: str, labels: set[str] | None, left_out: list[str], *, keeps_comments: bool) -> None:
        self._left_out, self._keeps_comments = left_out, keeps_comments
        spans = [span for span in markup.segments(body) if span.kind == "math"]
        resolved = resolve(spans)
        alike: dict[tuple[str, bool], list[Resolved]] = defaultdict(list)
        for span in spans:
            alike[span.content, span.display].append(resolved[span.start])
        # A text is written in stretches, and perhaps twice, but always in its order.
        self._next = {typed: cycle(formulas) for typed, formulas in alike.items()}
        numbers = [number for formula in resolved.values() for number in formula.numbers if number.labels]
        self._labels = {} if labels is None else {number: _free_label(number, labels) for number in numbers}
        self._writes_numbers = labels is not None or bool(numbers) or any(each.cited for each in resolved.values())

    def written(self, span: markup.Segment, source: str) -> str:
        typed = span.content.strip()
        alike = self._next.get((span.content, span.display))
        formula = next(alike) if alike else Resolved(typed)
        if formula.citation:
            return formula.citation.space + self._citation(formula.citation)
        if formula.only_defines:
            return self._definitions(typed)
        if formula.problem:
            return self._as_source(typed, formula.problem)
        tex = self._labelled(formula) if self._writes_numbers else formula.expanded or typed
        if not tex:
            return ""
        markdown = with_dollars(span, source) if tex == typed else in_place_of(span, source, tex)
        if markdown is None:
            return self._as_source(typed, "It cannot stand between dollar signs.")
        return _BLACKBOARD.sub(r"\\mathbb", markdown)

    def _labelled(self, formula: Resolved) -> str:
        tex = formula.tex
        for number in filter(self._labels.__contains__, formula.numbers):
            tex = tex.replace(number.tag, rf"{number.tag}\label{{{self._labels[number]}}}", 1)
        return tex

    def _citation(self, citation: Citation) -> str:
        if citation.number is None:
            self._left_out.append(f"The number for the label “{citation.label}”, which no numbered equation has.")
        elif citation.number in self._labels:
            return rf"\{'eq' * citation.bracketed}ref{{{self._labels[citation.number]}}}"
        return as_plain_markdown(citation.words)

    def _definitions(self, typed: str) -> str:
        """As a formula they would hold in all of a vault."""
        return f"%%{as_code(' '.join(typed.split()))}%%" if self._keeps_comments else ""

    def _as_source(self, typed: str, reason: str) -> str:
        self._left_out.append(f"The typesetting of the formula {shorten(typed, 100, placeholder=' …')}. {reason}")
        return as_code(" ".join(typed.split()))


def with_dollars(span: markup.Segment, source: str) -> str:
    """The one spelling that Obsidian, Jupyter and pandoc all read. The TeX inside is left as it is."""
    if source.startswith("$$", span.start):
        return source[span.start : span.end]
    return f"$${span.content}$$" if span.display else f"${span.content.strip()}$"


def _free_label(number: Number, taken: set[str]) -> str:
    wanted = re.sub(r"[^A-Za-z0-9:._-]", "-", number.labels[0][:80]) or "equation"
    names = (f"{wanted}-{copy}" if copy > 1 else wanted for copy in count(1))
    taken.add(label := next(name for name in names if name not in taken))
    return label
