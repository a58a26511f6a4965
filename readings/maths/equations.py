"""A paper's numbered equations: where each stands, its TeX, and the sentences that mention it."""

import re
from collections import defaultdict
from dataclasses import replace

from readings.latex.katex import typesets
from readings.latex.source import Source
from readings.maths.displays import NUMBER, Display
from readings.maths.fonts import UNKNOWN
from readings.maths.matching import Match, match_displays
from readings.maths.model import Equation
from readings.pdf.model import Mention
from readings.pdf.text import Flow

ONE = rf"\(?({NUMBER})(?!\w|\.\d)\)?"
NAMED = re.compile(
    r"\b(?:(?i:eq(?:uatio)?n?(?P<plural>s)?\.?|formula|inequality) ?"
    rf"|(?:in|from|by|of|to|into|using|with|see|via) (?=\((?:{NUMBER})\)))"
    rf"(?P<numbers>{ONE}(?:(?:,? and |, | ?[–&-] ?| to ){ONE})*)"
)
RANGE = re.compile(r"\(?(\d{1,3})\)?(?: ?[–-] ?| to )\(?(\d{1,3})\)?")
# Of a longer range, only the ends are mentions.
LONGEST_RANGE = 10
REFERENCE = re.compile(r"\\(eq|c|C|auto)?ref\*?\{([^{}]*)\}")


def find_equations(displays: list[Display], source: Source | None, printed: str) -> list[Equation]:
    """`printed` is the PDF's text."""
    matches = match_displays(displays, source, printed) if source else {}
    numbers = {label: each.number for each, match in matches.items() for label in match.candidate.statement.labels}
    # A doubtful number that repeats a certain one is a mention of it.
    certain = {display.number for display in displays if display.certain}
    kept = [each for each in displays if each.certain or (each in matches and each.number not in certain)]
    return [_equation(each, matches.get(each), numbers) for each in kept]


def _equation(display: Display, match: Match | None, numbers: dict[str, str]) -> Equation:
    pieces = display.with_signs(match.pieces) if match else display.likely_pieces()
    printed = " ".join(" ".join(piece.text for piece in pieces).replace(UNKNOWN, " ").split())
    found = Equation(display.number, display.page.number, display.page.frame.box(display.rect_around(pieces)), printed)
    if not match:
        return found

    def numbered(reference: re.Match[str]) -> str:
        number = numbers.get(reference[2], "?")
        return f"{{({number})}}" if reference[1] else f"{{{number}}}"

    tex = REFERENCE.sub(numbered, match.candidate.tex)
    return replace(found, source=match.candidate.statement.source, tex=tex if typesets(tex) else None)


def with_mentions(equations: list[Equation], flow: Flow) -> tuple[Equation, ...]:
    """Where an appendix counts from 1 again, a mention means the nearest equation of that number."""
    numbered, found = defaultdict(list), defaultdict[int, list[Mention]](list)
    for at, equation in enumerate(equations):
        numbered[equation.number].append(at)

    def add(number: str, mention: Mention) -> None:
        if number in numbered:
            found[min(numbered[number], key=lambda at: abs(equations[at].page - mention.page))].append(mention)

    for named in NAMED.finditer(flow.text):
        whole = RANGE.fullmatch(named["numbers"]) if named["plural"] or "–" in named[0] else None
        if whole and 1 < int(whole[2]) - int(whole[1]) < LONGEST_RANGE:
            for number in range(int(whole[1]), int(whole[2]) + 1):
                add(str(number), flow.mention(*named.span("numbers")))
            continue
        for turn, one in enumerate(re.finditer(ONE, named["numbers"])):
            if turn and not named["plural"] and one[0][0] != "(":
                continue
            is_bare = turn or not re.match("(?i:eq)", named[0])
            end = named.start("numbers") + one.end(1) + (one[0][0] == "(" and one[0][-1] == ")")
            add(one[1], flow.mention(named.start("numbers") + one.start() if is_bare else named.start(), end))
    return tuple(replace(equation, mentions=tuple(found[at])) for at, equation in enumerate(equations))
