"""The edits that turn one text into another, placed as the writer most likely made them."""

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass

from diff_match_patch import diff_match_patch

from readings.index.words import UNSPACED

REMOVED, KEPT, ADDED = -1, 0, 1
# Past this time the differences are still right, only coarser.
SECONDS = 0.1

WORD = re.compile(rf"[^\W{UNSPACED}]+|\s+|.", re.DOTALL)
WORD_BREAK = re.compile(rf"(?<![^\W{UNSPACED}])|(?![^\W{UNSPACED}])")
_LINE = re.compile(r".*\n")
_WORD_OR_SPACE = re.compile(rf"[^\W{UNSPACED}]+|.", re.DOTALL)

Change = tuple[int, str]


@dataclass(frozen=True, order=True)
class Edit:
    """`words` take the place of `old[start:end]`."""

    start: int
    end: int
    words: str


def runs(old: str, new: str, unit: re.Pattern[str], *, seconds: float = SECONDS, tidy: bool = False) -> list[Change]:
    """What was kept, removed and added, in whole units. `tidy` gives up small likenesses for a reader's sake."""
    # The library compares characters, so each distinct unit stands in as one.
    codes: dict[str, str] = {}
    coded = ["".join(codes.setdefault(each, chr(len(codes) + 256)) for each in unit.findall(t)) for t in (old, new)]
    differ = diff_match_patch()
    differ.Diff_Timeout = max(seconds, 1e-6)  # Zero would mean no limit.
    found = differ.diff_main(*coded, checklines=False)
    if tidy:
        differ.diff_cleanupSemantic(found)
    units = {code: each for each, code in codes.items()}
    return [(kind, "".join(units[code] for code in run)) for kind, run in found]


def edits(old: str, new: str) -> list[Edit]:
    """In order, and none overlaps another. Lines are compared first, and then the words of those that differ."""
    if old == new:
        return []
    deadline = time.monotonic() + SECONDS
    old, new = f"{old}\n", f"{new}\n"
    found: list[Edit] = []
    for lines in _gathered(runs(old, new, _LINE), 0):
        for edit in _refined(old, lines, deadline):
            placed = _slid(old, edit, found[-1].end if found else 0)
            # Two additions at one point would lose their order when edits are sorted.
            if found and found[-1].start == placed.end:
                placed = Edit(placed.start, placed.end, found.pop().words + placed.words)
            found.append(placed)
    return found


def apply(old: str, changes: list[Edit], start: int = 0, end: int | None = None) -> str:
    """What becomes of `old[start:end]`, within which all the changes lie."""
    parts = []
    for edit in changes:
        parts += [old[start : edit.start], edit.words]
        start = edit.end
    return "".join([*parts, old[start:end]])


def shared_opening(one: str, other: str) -> int:
    return int(diff_match_patch().diff_commonPrefix(one, other))


def _refined(old: str, lines: Edit, deadline: float) -> Iterator[Edit]:
    if lines.start == lines.end or not lines.words:
        yield lines
        return
    lines = Edit(lines.start, lines.end - 1, lines.words[:-1])
    least = _trimmed(old, lines)
    if least.start == least.end or not least.words:
        yield least
        return
    words = runs(old[lines.start : lines.end], lines.words, _WORD_OR_SPACE, seconds=deadline - time.monotonic())
    yield from (_trimmed(old, edit) for edit in _gathered(words, lines.start))


def _gathered(changes: list[Change], at: int) -> Iterator[Edit]:
    """One edit for each stretch of changes. A lone space that two wordings share does not end it."""
    start, words = at, ""
    for index, (kind, run) in enumerate(changes):
        if kind == KEPT and not (run == " " and 0 < index < len(changes) - 1):
            if at > start or words:
                yield Edit(start, at, words)
            start, words = at + len(run), ""
        elif kind != REMOVED:
            words += run
        at += 0 if kind == ADDED else len(run)
    if at > start or words:
        yield Edit(start, at, words)


def _trimmed(old: str, edit: Edit) -> Edit:
    was = old[edit.start : edit.end]
    head = shared_opening(was, edit.words)
    tail = shared_opening(was[head:][::-1], edit.words[head:][::-1])
    return Edit(edit.start + head, edit.end - tail, edit.words[head : len(edit.words) - tail])


def _slid(old: str, edit: Edit, floor: int) -> Edit:
    """Where an addition or a cut could stand in several places: after a line's end, else between words."""
    if edit.words and edit.start < edit.end:
        return edit
    run, width = edit.words or old[edit.start : edit.end], edit.end - edit.start
    room = shared_opening(run[::-1], old[max(floor, edit.start - len(run)) : edit.start][::-1])

    def fit(by: int) -> tuple[bool, bool, bool]:
        start, first = edit.start - by, run[-by]
        following = old[start + width : start + width + 1]
        between_words = all(WORD_BREAK.match(old, at) for at in (start, start + width))
        return bool(following), first == following == "\n", between_words

    by = max(range(room + 1), key=fit)
    return Edit(edit.start - by, edit.end - by, edit.words and run[len(run) - by :] + run[: len(run) - by])
