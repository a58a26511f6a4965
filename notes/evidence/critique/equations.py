"""Equation numbers: every one that is cited has a tag, and no tag stands twice."""

import re
from collections.abc import Iterator

from notes.evidence.critique.blocks import Block
from notes.evidence.critique.findings import Finding, Rule
from notes.evidence.critique.summary import Summary

_TAG = re.compile(r"\\tag\*?\s*(?:\{([^{}]{1,20})\}|(\d))")
_EQREF = re.compile(r"\\eqref\{([^{}]{1,20})\}")
_LABEL = re.compile(r"\\label\{([^{}]{1,40})\}")
_NUMBER = r"(?:[A-Z]\.?)?\d{1,3}(?:\.\d{1,2})?[a-z]?"
_A_NUMBER = re.compile(_NUMBER)
_ONE = rf"(?:\({_NUMBER}\)|{_NUMBER}\b)"
_AND = r"(?:\s?[,–-]\s?|,?\s(?:and|or|to)\s)"
_NAMED = re.compile(
    rf"\b(?:(?:eqn?s\.?|equations|formulas|formulae)[\s~]?{_ONE}(?:{_AND}{_ONE}){{0,8}}"
    rf"|(?:eqn?\.?|equation|formula)[\s~]?{_ONE}(?:{_AND}\({_NUMBER}\)){{0,8}})",
    re.I,
)
_BARE = re.compile(r"\b(?:in|into|by|from|of|see|using|with|to|via|per)\s\((\d{1,2})\)", re.I)
_THEIRS_BEFORE = re.compile(r"(?:paper['’]s|authors['’]|their|its|original|paper,)\s(?:own\s)?$", re.I)
_THEIRS_AFTER = re.compile(
    r"\)?,?\s\(?(?:(?:of|in|from)\s(?:the\s(?:\w+\s)?(?:paper|original|appendix)|\w+ et al)|there\b)"
)


def bad_tags(summary: Summary) -> Iterator[Finding]:
    tags: dict[str, int] = {}
    labels: set[str] = set()
    for formula in summary.masked.formulas:
        labels.update(_LABEL.findall(formula.tex))
        for found in _TAG.finditer(formula.tex):
            tag, line = (found[1] or found[2]).strip("() "), formula.line + formula.tex.count("\n", 0, found.start())
            if tag in tags:
                problem = f"The number ({tag}) already belongs to the equation on line {tags[tag]}."
                yield Finding(Rule.BAD_EQUATION_TAG, line, problem, "Give this one its own.", f"twice {tag}")
            tags.setdefault(tag, line)
    known = tags.keys() | labels
    for block in summary.blocks:
        for number, offset in _citations(block, summary):
            if number not in known:
                known.add(number)
                yield Finding(
                    Rule.BAD_EQUATION_TAG,
                    block.line_at(offset),
                    f"Equation ({number}) is cited, but no formula has that number.",
                    f"Put \\tag{{{number}}} in the formula, or write “Eq. {number} of the paper” if you mean theirs.",
                    f"cited {number}",
                )


def cited_numbers(text: str) -> list[re.Match[str]]:
    """The numbers in prose that cite the writer's own equations, in order."""
    spans = [
        found.span()
        for found in _NAMED.finditer(text)
        if not _THEIRS_BEFORE.search(text, max(found.start() - 16, 0), found.start())
    ]
    if not ("(1) " in text and "(2) " in text):  # as in "by (1) gating and (2) summing"
        spans += [found.span(1) for found in _BARE.finditer(text)]
    own = (span for span in spans if not _THEIRS_AFTER.match(text, span[1]))
    numbers = {number.start(): number for span in own for number in _A_NUMBER.finditer(text, *span)}
    return [numbers[start] for start in sorted(numbers)]


def _citations(block: Block, summary: Summary) -> Iterator[tuple[str, int]]:
    text = block.text
    yield from ((found[0], found.start()) for found in cited_numbers(text))
    yield from ((found[1], found.start()) for found in _EQREF.finditer(text))
    for offset, formula in summary.masked.formulas_in(text):
        yield from ((number, offset) for number in _EQREF.findall(formula.tex))
