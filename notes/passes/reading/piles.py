"""A pile of papers in triage: which they are, where the reader is in it, and what has been decided."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse
from django.utils.text import Truncator

from notes.passes.reading.models import Move, Pile, Reading
from readings.papers.models import Paper
from readings.site.refusals import Refused
from readings.teams.access import Viewer

LARGEST_PILE = 500


def begin_pile(*, viewer: Viewer, name: str, paper_ids: Iterable[UUID]) -> Pile:
    viewer.require_writer(viewer.library.pk)
    if not (papers := [str(pk) for pk in paper_ids]):
        raise Refused("There is no paper here to triage.")
    if len(papers) > LARGEST_PILE:
        name = f"the first {LARGEST_PILE} of {name}"
    return Pile.objects.create(
        reader=viewer.user, library=viewer.library, name=Truncator(name).chars(200), papers=papers[:LARGEST_PILE]
    )


def my_piles(viewer: Viewer) -> QuerySet[Pile]:
    return Pile.objects.filter(reader_id=viewer.user.pk, library_id__in=viewer.library_ids)


@dataclass(frozen=True)
class Place:
    position: int
    # After a merge, the paper that was kept.
    paper_id: UUID
    # Why triage passes it by, if it does.
    gone: str = ""
    file_id: UUID | None = None


class Walk:
    """A pile as it stands. Its papers keep their numbers, whatever becomes of them."""

    def __init__(self, pile: Pile) -> None:
        self.pile = pile

    @cached_property
    def places(self) -> list[Place]:
        ids = [UUID(pk) for pk in self.pile.papers]
        mine = Reading.objects.filter(paper=OuterRef("pk"), reader_id=self.pile.reader_id)
        discarded = Exists(mine.filter(scope__trashed_at__gte=self.pile.begun_at)) & ~Exists(mine.filter(active=True))
        papers = Paper.objects.filter(pk__in=ids).annotate(discarded=discarded)
        columns = ("pk", "merged_into", "trashed_at", "merged_into__trashed_at", "discarded", "file")
        found = {pk: rest for pk, *rest in papers.values_list(*columns)}
        places, taken = [], set(ids)
        for position, pk in enumerate(ids, 1):
            kept, trashed, kept_trashed, is_discarded, file_id = found.get(pk, (None, True, None, False, None))
            if kept and kept in taken:
                places.append(Place(position, pk, "Merged with another paper of this pile"))
                continue
            taken.add(kept or pk)
            is_gone = kept_trashed if kept else trashed or is_discarded
            places.append(Place(position, kept or pk, "In the trash" if is_gone else "", None if kept else file_id))
        return places

    @cached_property
    def moves(self) -> dict[UUID, Move]:
        """The latest decision on each paper, with the latest of all last."""
        moves: dict[UUID, Move] = {}
        standing = self.pile.moves.filter(undone=False, reading__active=True).order_by("made_at")
        for move in standing.select_related("reading__scope").defer("before", "after"):
            moves.pop(move.reading.paper_id, None)
            moves[move.reading.paper_id] = move
        return moves

    @property
    def last_move(self) -> Move | None:
        present = {place.paper_id for place in self.places if not place.gone}
        return next((move for paper_id, move in reversed(self.moves.items()) if paper_id in present), None)

    def position_of(self, paper_id: UUID) -> int | None:
        return next((place.position for place in self.places if place.paper_id == paper_id), None)

    def before(self, position: int) -> Place | None:
        return next((place for place in reversed(self.places[: position - 1]) if not place.gone), None)

    def after(self, position: int, *, undecided: bool = False) -> Place | None:
        ahead = (place for place in self.places[position:] if not place.gone)
        return next((place for place in ahead if not (undecided and place.paper_id in self.moves)), None)

    def url_of(self, place: Place | None) -> str:
        """Past the last paper comes the end page."""
        if place is None:
            return self.pile.get_absolute_url()
        return reverse("desk:pile_paper", args=[self.pile.pk, place.position])


def walk_with(viewer: Viewer, reading: Reading, pile_id: str | None) -> tuple[Walk, int] | None:
    """The pile that an address names and the reading's position in it, if it is the viewer's and holds the paper."""
    try:
        pile = my_piles(viewer).filter(pk=UUID(pile_id or "")).first()
    except ValueError:
        return None
    if pile is None or reading.reader_id != pile.reader_id:
        return None
    walk = Walk(pile)
    return (walk, position) if (position := walk.position_of(reading.paper_id)) else None
