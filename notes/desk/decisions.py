"""The decision bar at the foot of each pass: what it says, and what it offers."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from notes.passes.method.passes import CITE_MARKS, DROPPED, GOALS, LATER, PASSES, Decision, recommended
from notes.passes.method.stages import Progress
from notes.passes.reading.models import Move
from notes.passes.reading.moves import last_move, version_of
from notes.passes.reading.piles import Walk, walk_with
from notes.passes.reading.queries import get_reading
from notes.passes.reading.worksheet import Worksheet
from readings.teams.access import ReaderRequest

# Each mark's word in triage, and its key. The small letters belong to the paper's pane.
MARK_BUTTONS = {"must": ("Must cite", "Y"), "maybe": ("Maybe", "M"), "no": ("No", "N")}


@dataclass
class Bar:
    worksheet: Worksheet
    number: int
    walk: Walk | None = None
    position: int = 0

    @property
    def progress(self) -> Progress:
        return self.worksheet.progress

    @property
    def version(self) -> str:
        return version_of(self.progress)

    @property
    def asks(self) -> bool:
        return self.progress.asks_for_decision(self.number)

    @property
    def triages(self) -> bool:
        return bool(self.walk) and self.number == 1

    @property
    def is_dropped(self) -> bool:
        return self.progress.decision == DROPPED.key

    @property
    def finished_passes(self) -> list[int]:
        return [number for number in PASSES if self.progress.ending(number)]

    @property
    def says(self) -> str:
        progress, standing = self.progress, self.worksheet.reading.standing
        if not progress.is_open or progress.decision == LATER.key:
            return standing
        if self.triages:
            return standing if progress.passes_done else self._last_in_pile
        if not self.asks:
            return f"Pass {self.number} is finished."
        depth = GOALS[progress.goal].depth
        if depth > self.number:
            return f"Your goal also needs pass {self.number + 1}."
        return "Your goal is met." if progress.goal_met and depth < self.number else "Stopping here is a success."

    @property
    def recommended(self) -> Decision:
        return recommended(self.progress.goal, self.number)

    @property
    def in_view(self) -> list[Decision]:
        shown = self.asks and not self.triages
        return [decision for decision in PASSES[self.number].decisions if shown and decision.shortcut]

    @property
    def folded(self) -> list[Decision]:
        """Of a pass that is decided, the decisions that it can be changed to."""
        stands = "" if self.asks or self.progress.current_pass != self.number else self.progress.decision
        return [each for each in PASSES[self.number].decisions if each not in self.in_view and each.key != stands]

    @cached_property
    def undoes(self) -> Move | None:
        """In a pile, the latest decision on any of its papers, unless this one has been changed after that."""
        own = last_move(self.worksheet.reading, self.progress)
        if not self.walk:
            return own
        own = own if own and not own.pile_id and own.made_at > self.walk.pile.begun_at else None
        return max(filter(None, [own, self.walk.last_move]), key=lambda move: move.made_at, default=None)

    @property
    def what_undo_undoes(self) -> str:
        if not (move := self.undoes):
            return ""
        elsewhere = move.reading_id != self.worksheet.reading.pk
        return f"“{move.label}”" + (f" on {move.reading.scope.title}" if elsewhere else "")

    @property
    def _last_in_pile(self) -> str:
        move = self.undoes
        return f"Last paper: {move.label}" if move and move.reading_id != self.worksheet.reading.pk else ""

    @property
    def previous_url(self) -> str:
        return self.walk.url_of(place) if self.walk and (place := self.walk.before(self.position)) else ""

    @property
    def next_file_id(self) -> UUID | None:
        """The PDF that the browser may fetch while this paper is read."""
        place = self.walk and self.walk.after(self.position, undecided=True)
        return place.file_id if place else None

    @property
    def skip_url(self) -> str:
        return self.walk.url_of(self.walk.after(self.position)) if self.walk else ""


def bar_context(request: ReaderRequest, worksheet: Worksheet, number: int) -> dict[str, Any]:
    in_pile = walk_with(request.viewer, worksheet.reading, request.GET.get("pile")) if worksheet.editable else None
    return {
        "request": request,
        "worksheet": worksheet,
        "reading": worksheet.reading,
        "number": number,
        "bar": Bar(worksheet, number, *in_pile or ()),
        "goals": GOALS.values(),
        "marks": [(mark, label, *MARK_BUTTONS[mark]) for mark, label in CITE_MARKS.items()],
    }


@require_safe
def bar(request: ReaderRequest, reading_id: UUID, number: int) -> HttpResponse:
    worksheet = Worksheet(request.viewer, get_reading(request.viewer, reading_id))
    return render(request, "notes/desk/_decision.html", bar_context(request, worksheet, number))
