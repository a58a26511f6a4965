"""What can be done to many ticked papers at once."""

from collections.abc import Callable

from notes.passes import actions as passes
from readings.papers.models import Paper
from readings.teams.access import Viewer


def _queue(viewer: Viewer, paper: Paper, value: str) -> None:
    passes.put_off(reading=passes.start_reading(viewer=viewer, paper=paper))


def _set_goal(viewer: Viewer, paper: Paper, goal: str) -> None:
    passes.set_goal(reading=passes.start_reading(viewer=viewer, paper=paper), goal=goal)


BULK_ACTIONS: dict[str, Callable[[Viewer, Paper, str], None]] = {"queue": _queue, "goal": _set_goal}
