"""The largest and deepest text that is accepted."""

import re

from notes.writing.markup.blocks import lines
from notes.writing.markup.scanner import segments

MAX_CHARACTERS = 500_000
MAX_NESTING = 100

_BRACKET = re.compile(r"\\.|[\[\]]|\n\s*\n")


class TextTooLong(ValueError):
    """A text is past a limit. The message names the limit, in words for the writer."""


class TextTooDeep(TextTooLong):
    pass


def check_limits(source: str) -> None:
    if len(source) > MAX_CHARACTERS:
        raise TextTooLong(
            f"This text has {len(source):,} characters, and the limit is {MAX_CHARACTERS:,}. Split it into several."
        )
    for number, line in enumerate(lines(source), start=1):
        if line.depth > MAX_NESTING:
            raise TextTooDeep(f"Line {number} nests quotes or lists past the limit of {MAX_NESTING} levels.")
    if source.count("]") > MAX_NESTING:
        prose = "".join(span.content for span in segments(source) if span.kind == "prose")
        if match_brackets(prose)[0] > MAX_NESTING:
            raise TextTooDeep(f"This text nests square brackets past the limit of {MAX_NESTING} levels.")


def match_brackets(prose: str) -> tuple[int, list[int]]:
    """The deepest nesting of square brackets, and the offsets of those that their paragraph never closes."""
    deepest = 0
    unclosed: list[int] = []
    opened: list[int] = []
    depth_inside: list[int] = []
    for mark in _BRACKET.finditer(prose):
        if mark[0] == "[":
            opened.append(mark.start())
            depth_inside.append(0)
        elif mark[0] == "]" and opened:
            opened.pop()
            depth = depth_inside.pop() + 1
            deepest = max(deepest, depth)
            if depth_inside:
                depth_inside[-1] = max(depth_inside[-1], depth)
        elif mark[0].startswith("\n"):
            unclosed += opened
            opened, depth_inside = [], []
    return deepest, unclosed + opened
