"""What can be done to many ticked papers at once."""

from collections.abc import Callable

from notes.passes.reading import actions as passes
from readings.papers.actions import set_trashed
from readings.papers.models import Paper
from readings.papers.tags import parse_tags, tag_papers, untag_papers
from readings.site.refusals import Refused
from readings.teams.access import Viewer


def _queue(viewer: Viewer, paper: Paper, value: str) -> None:
    passes.put_off(reading=passes.start_reading(viewer=viewer, paper=paper))


def _set_goal(viewer: Viewer, paper: Paper, goal: str) -> None:
    passes.set_goal(reading=passes.start_reading(viewer=viewer, paper=paper), goal=goal)


def _tag(viewer: Viewer, paper: Paper, typed: str) -> None:
    tag_papers(papers=[paper], names=_tags(typed))


def _untag(viewer: Viewer, paper: Paper, typed: str) -> None:
    untag_papers(papers=[paper], names=_tags(typed))


def _trash(viewer: Viewer, paper: Paper, value: str) -> None:
    set_trashed(paper=paper, trashed=True)


def _tags(typed: str) -> list[str]:
    if not (names := parse_tags(typed)):
        raise Refused("Type the tags first, with commas between them.")
    return names


BULK_ACTIONS: dict[str, Callable[[Viewer, Paper, str], None]] = {
    "queue": _queue,
    "goal": _set_goal,
    "tag": _tag,
    "untag": _untag,
    "trash": _trash,
}
