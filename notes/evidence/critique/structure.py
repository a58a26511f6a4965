"""Checks on whole parts: that each is there, asks its question, is long enough and is the writer's own."""

import re
from collections.abc import Iterator
from itertools import pairwise

from notes.evidence.critique.blocks import Kind
from notes.evidence.critique.findings import Finding, Rule
from notes.evidence.critique.parts import Part
from notes.evidence.critique.summary import Summary
from notes.evidence.critique.template import PROMPTS

FEWEST_LIMITATION_WORDS = 60
RUN = 4
LONGEST_OPENING = 200

_QUESTION = re.compile(
    r"[?？](?!\w)"
    r"|\b(?:research questions?|rq ?\d?)\s*(?:[:.—–-]|is\b|are\b)\s*\w"
    r"|\bquestions?\b[^.]{0,60}?(?:\b(?:is|was|becomes|of)[ ,:]+(?:\w+[ ,]+)?(?:whether|how|if|wh(?:at|y|ich|en))\b"
    r"|: ?\w)"
    r"|\b(?:ask(?:s|ed|ing)?|investigates?|examines?|tests?|wonders?|stud(?:y|ies)|explores?|to (?:know|find out|see))"
    r"(?: is|,? \w+,)? (?:whether|how|if|wh(?:at|y|ich|en))\b",
    re.I,
)
# The answer must be the first thing said, and stand by itself: "Partly." is one, and "Partly due to tuning" is none.
_VERDICT = re.compile(
    r"\W*(?:(?:verdict|(?:is (?:it|this|the paper) )?useful(?: (?:to|for) (?:me|us))?)\s*[:?—–-]\s*)*"
    r"(?:(?P<in_part>(?:yes,? (?:but )?|useful )?(?:only )?(?:in part|part(?:ial)?ly|somewhat))(?: useful)?"
    r"|(?:(?P<no>no|not useful)|(?P<yes>yes))(?: (?:because|since|but)\b.*)??)"
    r"(?: (?:to|for) (?:me|us))?(?= ?(?:[,;:!(—–]|\.(?! ?\d)|- |$))",
    re.I | re.M,
)


def empty_sections(summary: Summary) -> Iterator[Finding]:
    parts = list(Part)
    for index, part in enumerate(parts):
        if summary.within(part):
            continue
        if heading := summary.headings.get(part):
            untouched = any(block.part is part and block is not heading for block in summary.all_blocks)
            line, state = heading.line, "still has only the template's text" if untouched else "is empty"
        else:
            later = (summary.headings[other].line for other in parts[index:] if other in summary.headings)
            line, state = next(later, summary.masked.last_line), "is missing"
        mend = PROMPTS[part] if heading else f"Add the heading “## {part.heading}”. {PROMPTS[part]}"
        problem = f"“{part.heading}” {state}."
        yield Finding(Rule.EMPTY_SECTION, line, problem, mend, part.name, dismissable=part is not Part.VERDICT)


def missing_question(summary: Summary) -> Iterator[Finding]:
    if not summary.within(Part.PROBLEM):
        return
    heading = summary.headings[Part.PROBLEM]
    asks = _QUESTION.search(f"{heading.text} {summary.text_of(Part.PROBLEM)}")
    if not asks and not _has_question_heading(summary):
        mend = "End it with the one question that the paper sets out to answer."
        yield Finding(Rule.NO_QUESTION, heading.line, "The problem has no research question.", mend)


def _has_question_heading(summary: Summary) -> bool:
    return any(
        block.level and following.part is Part.PROBLEM and re.search(r"question|\?", block.text, re.I)
        for block, following in pairwise(summary.all_blocks)
    )


def thin_limitations(summary: Summary) -> Iterator[Finding]:
    count = sum(any(map(str.isalnum, word)) for word in summary.text_of(Part.LIMITATIONS).split())
    if summary.within(Part.LIMITATIONS) and count < FEWEST_LIMITATION_WORDS:
        yield Finding(
            Rule.THIN_LIMITATIONS,
            summary.headings[Part.LIMITATIONS].line,
            f"The limitations have {count} word{'' if count == 1 else 's'}, fewer than {FEWEST_LIMITATION_WORDS}.",
            "Add what was not tested, where it is known to fail, and which assumptions your own setting breaks.",
        )


def copied_abstract(summary: Summary, paper_abstract: str) -> Iterator[Finding]:
    if not paper_abstract:
        return
    mine, theirs = _runs(summary.text_of(Part.ABSTRACT)), set(_runs(paper_abstract))
    shared = sum(run in theirs for run in mine)
    if mine and 2 * shared >= len(mine):
        yield Finding(
            Rule.COPIED_ABSTRACT,
            summary.within(Part.ABSTRACT)[0].line,
            f"{shared / len(mine):.0%} of this abstract's four-word runs also stand in the paper's.",
            "Say what you make of the paper, in your own words.",
        )


def _runs(text: str) -> list[tuple[str, ...]]:
    words = re.findall(r"[^\W_]+", text.casefold())
    return [tuple(words[start : start + RUN]) for start in range(len(words) - RUN + 1)]


def stated_verdict(summary: Summary) -> str | None:
    """`yes`, `in_part` or `no`, where the verdict opens by saying so outright."""
    own = (block for block in summary.within(Part.VERDICT) if block.kind is not Kind.QUOTE)
    lines = (summary.masked.read(line) for block in own for line in block.lines)
    found = _VERDICT.match("\n".join(lines)[:LONGEST_OPENING])
    return found.lastgroup if found else None
