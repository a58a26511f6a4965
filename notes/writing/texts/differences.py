"""What changed between two texts, word by word, as HTML for an element of the class "difference"."""

from functools import lru_cache
from html import escape

from django.utils.safestring import SafeString, mark_safe

from notes.writing.texts.edits import ADDED, KEPT, REMOVED, WORD, Change, runs
from notes.writing.texts.naming import readable

CONTEXT = 160


def changes(old: str, new: str) -> list[Change]:
    return runs(old, new, WORD, tidy=True)


@lru_cache(maxsize=16)  # A review's page shows the same changes each time that it is opened.
def difference(old: str, new: str) -> SafeString:
    """Insertions and deletions in one text, with long unchanged stretches left out."""
    found = changes(readable(old, {}), readable(new, {}))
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
