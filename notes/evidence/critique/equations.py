"""Equation numbers: every number or label that is cited exists, and none stands twice."""

import re
from collections.abc import Iterable, Iterator

from notes.evidence.critique.blocks import Block
from notes.evidence.critique.findings import Finding, Rule
from notes.evidence.critique.summary import Summary
from notes.writing.markup.labels import Labels

_NUMBER = r"(?:[A-Z]\.?)?\d{1,3}(?:\.\d{1,2})?[a-z]?"
_A_NUMBER = re.compile(_NUMBER)
_ONE = rf"(?:\({_NUMBER}\)|{_NUMBER}\b)"
_AND = r"(?:\s?[,–-]\s?|,?\s(?:and|or|to)\s)"
_NAMED = re.compile(
    rf"\b(?:(?:eqn?s\.?|equations|formulas|formulae)[\s~]?{_ONE}(?:{_AND}{_ONE}){{0,8}}"
    rf"|(?:eqn?\.?|equation|formula)[\s~]?{_ONE}(?:{_AND}\({_NUMBER}\)){{0,8}})",
    re.I,
)
_LONE = re.compile(rf"(?:\\left)?\(\s*({_NUMBER})\s*(?:\\right)?\)")
_BARE = re.compile(r"\b(?:in|into|by|from|of|see|using|with|to|via|per)\s\((\d{1,2})\)", re.I)
_THEIRS_BEFORE = re.compile(r"(?:paper['’]s|authors['’]|their|its|original|paper,)\s(?:own\s)?$", re.I)
_THEIRS_AFTER = re.compile(
    r"(?:[-.]\d{1,3}[a-z]?|['′*]){0,3}"  # the rest of a number such as 3.2.1
    r"\)?,?\s\(?(?:(?:of|in|from)\s(?:the\s(?:\w+\s)?(?:paper|original|appendix)|\w+ et al)|there\b)"
)


def bad_tags(summary: Summary) -> Iterator[Finding]:
    yield from _repeated(summary)
    numbers = [number for formula in summary.masked.formulas for number in formula.numbers]
    labels, known = Labels(numbers), {number.tex.strip("() ") for number in numbers}
    for block in summary.blocks:
        for cited, line in _citations(block, summary):
            if cited not in known and cited not in labels:
                known.add(cited)
                yield Finding(Rule.BAD_EQUATION_TAG, line, *_missing(cited), f"cited {cited}")


def _repeated(summary: Summary) -> Iterator[Finding]:
    lines: dict[str, int] = {}
    for formula in summary.masked.formulas:
        for number in formula.numbers:
            tag, line = number.tex.strip("() "), formula.line + number.line
            for key, name in {
                tag: f"number ({tag})",
                **{f"label {it}": f"label “{it}”" for it in number.labels},
            }.items():
                if key in lines:
                    problem = f"The {name} already belongs to the equation on line {lines[key]}."
                    yield Finding(Rule.BAD_EQUATION_TAG, line, problem, "Give this one its own.", f"twice {key}")
                lines.setdefault(key, line)


def _missing(cited: str) -> tuple[str, str]:
    """The problem, and how to mend it."""
    if not _A_NUMBER.fullmatch(cited):
        return (
            f"The label “{cited}” is cited, but no numbered equation has it.",
            f"Put \\label{{{cited}}} in a displayed formula, in a row that has a number.",
        )
    return (
        f"Equation ({cited}) is cited, but no formula has that number.",
        f"Put \\tag{{{cited}}} in the formula, or write “Eq. {cited} of the paper” if you mean theirs.",
    )


def lone_number(tex: str) -> str:
    """The number, if the formula is nothing but one in brackets."""
    return found[1] if (found := _LONE.fullmatch(tex.strip())) else ""


def cited_numbers(text: str, formulas: Iterable[tuple[int, int]] = ()) -> list[re.Match[str]]:
    """The numbers in prose that cite the writer's own equations, in order. `formulas` are where `$(1)$` stood."""
    named = [found.span() for found in _NAMED.finditer(text)]
    within = {at for span in named for at in range(*span)}
    spans = [
        (start, end)
        for start, end in (*named, *(span for span in formulas if span[0] not in within))
        if not _THEIRS_BEFORE.search(text, max(start - 16, 0), start)
    ]
    if not ("(1) " in text and "(2) " in text):  # as in "by (1) gating and (2) summing"
        spans += [found.span(1) for found in _BARE.finditer(text)]
    own = (span for span in spans if not _THEIRS_AFTER.match(text, span[1]))
    numbers = {number.start(): number for span in own for number in _A_NUMBER.finditer(text, *span)}
    return [numbers[start] for start in sorted(numbers)]


def _citations(block: Block, summary: Summary) -> Iterator[tuple[str, int]]:
    """Each number or label with its line. `$(1)$` is read as if it had no dollars, and needs no word before it."""
    text, position, lone = "", 0, []
    for offset, formula in summary.masked.formulas_in(typed := block.text):
        yield from ((label, formula.line) for label in formula.cited)
        if not formula.display and (number := lone_number(formula.tex)):
            text, position = text + typed[position:offset], offset + 1
            lone.append((len(text), len(text) + len(number) + 2))
            text += f"({number})"
    text += typed[position:]
    yield from ((found[0], block.line + text.count("\n", 0, found.start())) for found in cited_numbers(text, lone))
