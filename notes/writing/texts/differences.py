"""What changed between two texts, word by word, as HTML for an element of the class "difference"."""

import re
from functools import lru_cache
from html import escape

from diff_match_patch import diff_match_patch
from django.utils.safestring import SafeString, mark_safe

from readings.index.words import UNSPACED

REMOVED, KEPT, ADDED = -1, 0, 1
CONTEXT = 160
# Past this time the differences are still right, only coarser.
SECONDS = 0.1

_WORD = re.compile(rf"[^\W{UNSPACED}]+|\s+|.", re.DOTALL)

Change = tuple[int, str]


def replaced_length(old: str, new: str) -> int:
    """How much of the old text lies between the first and the last change."""
    differ = diff_match_patch()
    start: int = differ.diff_commonPrefix(old, new)
    end: int = differ.diff_commonSuffix(old[start:], new[start:])
    return len(old) - start - end


def changes(old: str, new: str) -> list[Change]:
    # The library compares characters, so each distinct word stands in as one.
    codes: dict[str, str] = {}
    coded = ["".join(codes.setdefault(word, chr(len(codes) + 256)) for word in _WORD.findall(t)) for t in (old, new)]
    differ = diff_match_patch()
    differ.Diff_Timeout = SECONDS
    found = differ.diff_main(*coded, checklines=False)
    differ.diff_cleanupSemantic(found)
    words = {code: word for word, code in codes.items()}
    return [(kind, "".join(words[code] for code in run)) for kind, run in found]


@lru_cache(maxsize=16)  # A review's page shows the same changes each time that it is opened.
def difference(old: str, new: str) -> SafeString:
    """Insertions and deletions in one text, with long unchanged stretches left out."""
    found = changes(old, new)
    tags = {REMOVED: "del", ADDED: "ins"}
    parts = (
        f"<{tags[kind]}>{escape(run)}</{tags[kind]}>" if kind else _shortened(run, at > 0, at < len(found) - 1)
        for at, (kind, run) in enumerate(found)
    )
    return mark_safe("".join(parts))


def sides(one: str, other: str) -> tuple[SafeString, SafeString]:
    """Both texts whole, each with what the other lacks marked."""
    found = changes(one, other)

    def side(own: int) -> SafeString:
        runs = (f"<mark>{escape(run)}</mark>" if kind else escape(run) for kind, run in found if kind in (KEPT, own))
        return mark_safe("".join(runs))

    return side(REMOVED), side(ADDED)


def _shortened(run: str, after_change: bool, before_change: bool) -> str:
    if len(run) < 3 * CONTEXT:
        return escape(run)
    head = run[:CONTEXT].rsplit(" ", 1)[0] if after_change else ""
    tail = run[-CONTEXT:].split(" ", 1)[-1] if before_change else ""
    left_out = len(run) - len(head) - len(tail)
    return f'{escape(head)}<span class="unchanged"> [{left_out:,} characters unchanged] </span>{escape(tail)}'
