"""Joins two texts that were both written from a third."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal
from zlib import crc32

from notes.writing.texts.edits import WORD_BREAK, Edit, apply, edits

Choice = Literal["mine", "theirs", "both"]

# Two people can begin a line alike. So many characters alike are one writer's words, arriving twice.
SAME_WORDS = 24

# A full stop between brackets, as in the link "[p. 3](…)", ends no sentence.
_SENTENCE_BREAK = re.compile(
    r"^|$|(?:(?<=[.!?])(?=\s)|(?<=[.!?] )|(?<=[。！？]))(?![^\[\]\n]{0,400}\])",
    re.MULTILINE,
)
_ITEM = re.compile(r" *(?:[-*+] |\d+[.)] |\|)")
_MARGIN = re.compile(r"[ \t>]*(?:(?:[-*+]|\d+[.)]) +)?")


@dataclass(frozen=True)
class Overlap:
    """Whole sentences that the two sides changed differently. `start` is their place in the common text."""

    start: int
    mine: str
    theirs: str
    whole_lines: bool

    @property
    def key(self) -> str:
        """Changes with their wording, so that a choice never discards words that its maker has not seen."""
        return f"{self.start}-{crc32(self.theirs.encode())}"

    def keeping(self, choice: Choice) -> str:
        if choice != "both":
            return self.mine if choice == "mine" else self.theirs
        if not (self.mine.strip() and self.theirs.strip()):
            return self.mine if self.mine.strip() else self.theirs
        mine = self.mine.lstrip("\n" if self.whole_lines else None)
        gap = " " if not self.whole_lines else "\n" if _ITEM.match(mine) else "\n\n"
        return f"{self.theirs.rstrip()}{gap}{mine}"


@dataclass
class _Passage:
    start: int
    end: int
    mine: list[Edit] = field(default_factory=list)
    theirs: list[Edit] = field(default_factory=list)


def merge(base: str, mine: str, theirs: str, *, live: bool = False) -> list[str | Overlap]:
    """The joined text, in pieces. Changes to one sentence overlap, since together they may say what neither meant.

    Writers who see each other type (`live`) would notice that, so only their changes to the same words overlap.
    """
    if base in (mine, theirs) or mine == theirs:
        return [theirs if mine == base else mine]
    if not (live or base.strip() or mine.startswith(theirs) or theirs.startswith(mine)):
        return [Overlap(0, mine, theirs, whole_lines=True)]  # Two answers to one question.
    pieces: list[str | Overlap] = []
    at = 0
    for passage in _passages(base, edits(base, mine), edits(base, theirs)):
        pieces += [base[at : passage.start], _joined(base, passage, live)]
        at = passage.end
    return [*pieces, base[at:]]


def _reach(base: str, breaks: re.Pattern[str], offset: int = 0) -> Callable[[Edit], tuple[int, int]]:
    """Widens an edit to the sentences or words that it changes. One that only adds whole ones has no width."""
    places = sorted({0, len(base), *(found.start() for found in breaks.finditer(base))})

    def breaks_between(before: str, after: str) -> bool:
        return bool(breaks.match(before[-2:] + after[:2], len(before[-2:])))

    def reach(edit: Edit) -> tuple[int, int]:
        start, end = edit.start - offset, edit.end - offset
        before, after = base[max(0, start - 2) : start], base[end : end + 2]
        first = bisect_right(places, start if breaks_between(before, edit.words + after) else start - 1) - 1
        last = bisect_left(places, end if breaks_between(before + edit.words, after) else end + 1)
        return places[max(first, 0)] + offset, places[min(last, len(places) - 1)] + offset

    return reach


def _passages(base: str, mine: list[Edit], theirs: list[Edit]) -> Iterator[_Passage]:
    reach = _reach(base, _SENTENCE_BREAK)
    changes = sorted([*((reach(e), e, True) for e in mine), *((reach(e), e, False) for e in theirs)])
    passage, points = None, set[int]()
    for (start, end), edit, is_mine in changes:
        # Additions at one point are settled together, whatever sentences they belong to.
        if passage is None or (start >= passage.end and not (edit.start == edit.end and edit.start in points)):
            if passage:
                yield passage
            passage, points = _Passage(start, end), set()
        passage.end = max(passage.end, end)
        (passage.mine if is_mine else passage.theirs).append(edit)
        if edit.start == edit.end:
            points.add(edit.start)
    if passage:
        yield passage


def _joined(base: str, passage: _Passage, live: bool) -> str | Overlap:
    start, end = passage.start, passage.end
    mine, theirs = sorted(passage.mine), sorted(passage.theirs)
    my_version, their_version = apply(base, mine, start, end), apply(base, theirs, start, end)
    mine = [edit for edit in mine if not _covered(edit, theirs, live)]
    theirs = [edit for edit in theirs if not _covered(edit, mine, live)]
    if mine and theirs and _clash(base, passage, mine, theirs, live):
        whole_lines = base[start - 1 : start] in ("", "\n") and base[end : end + 1] in ("", "\n")
        return Overlap(start, my_version, their_version, whole_lines or "\n" in my_version + their_version)
    added = {edit.start: edit for edit in theirs if edit.start == edit.end}
    for index, edit in enumerate(mine):
        if edit.start == edit.end and (other := added.get(edit.start)):
            theirs.remove(other)
            mine[index] = Edit(edit.start, edit.end, _both_added(base, edit.start, other.words, edit.words, live))
    return apply(base, sorted(mine + theirs), start, end)


def _covered(edit: Edit, others: list[Edit], live: bool) -> bool:
    """Whether the other side did the same, or added the same and went on."""
    if edit.start < edit.end:
        return edit in others
    if live and len(edit.words) < SAME_WORDS:
        return False
    return any(other.start == other.end == edit.start and other.words.startswith(edit.words) for other in others)


def _clash(base: str, passage: _Passage, mine: list[Edit], theirs: list[Edit], live: bool) -> bool:
    offset = max(0, passage.start - 2)
    reach = _reach(base[offset : passage.end + 2], WORD_BREAK if live else _SENTENCE_BREAK, offset)
    others = [(other, *reach(other)) for other in theirs]
    for edit in mine:
        start, end = reach(edit)
        for other, other_start, other_end in others:
            both_only_add = edit.start == edit.end and other.start == other.end
            if start < other_end and other_start < end and not (live and both_only_add):
                return True
    return False


def _both_added(base: str, at: int, first: str, second: str, live: bool) -> str:
    """Words that go on with the line come first. Live writers each get a line, for they are likely still typing."""
    before, after = base[base.rfind("\n", 0, at) + 1 : at], base[at : at + 1]
    if after not in ("", "\n"):
        if not before and second.endswith("\n") and not first.endswith("\n"):
            first, second = second, first
        return f"{first}{second}" if first[-1].isspace() or second[0].isspace() else f"{first} {second}"
    if first.startswith("\n") and not second.startswith("\n"):
        first, second = second, first
    if second.startswith("\n") or (second[0] == " " and not live):
        return first + second
    margin = before if _MARGIN.fullmatch(before) else ""
    return f"{first}\n{margin}{second}"
