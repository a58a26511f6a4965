"""What a batch of records comes to in a library. Nothing is written, so a preview can use it too."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from uuid import UUID

from readings.papers import states
from readings.papers.catalogue import Catalogue
from readings.papers.cite_keys import assign_keys
from readings.papers.models import Paper
from readings.papers.saving import record_of, take_details
from readings.sources.record import Record
from readings.teams.access import Viewer


@dataclass(frozen=True)
class Added:
    paper: Paper
    new: bool


@dataclass(frozen=True)
class Arrival:
    """A record, with the cite keys and the tags that it brings along."""

    record: Record
    keys: Sequence[str] = ()
    tags: Sequence[str] = ()
    # The paper that it became when it last came, however a reader has edited that since.
    paper_id: UUID | None = None


@dataclass
class Batch:
    """`added` has one item for each arrival. `changed` are the papers that were here and have gained something."""

    added: list[Added] = field(default_factory=list)
    new: list[Paper] = field(default_factory=list)
    changed: list[Paper] = field(default_factory=list)


def sort_in(*, viewer: Viewer, arrivals: Sequence[Arrival], imported: bool) -> Batch:
    """In a fixed number of queries. A paper that is here only gains what it lacks."""
    library_id, batch = viewer.library.pk, Batch()
    records, known_ids = [one.record for one in arrivals], [one.paper_id for one in arrivals if one.paper_id]
    catalogue = Catalogue(library_id, records, also=known_ids)
    before: dict[Paper, tuple[Record, list[str]]] = {}
    for arrival in arrivals:
        known = catalogue.get(arrival.paper_id) if arrival.paper_id else catalogue.find(arrival.record)
        paper = known or Paper(library_id=library_id, added_by=viewer.user, imported=imported)
        if not paper._state.adding:
            before.setdefault(paper, (record_of(paper), paper.cite_keys))
        was_identified = paper.identified
        take_details(paper, catalogue.without_others_identifiers(arrival.record, paper), overwrite=False)
        catalogue.add(paper)
        if not known:
            batch.new.append(paper)
            paper.arxiv_version = arrival.record.arxiv_version
            if (paper.arxiv_id or paper.doi) and not (imported and paper.identified):
                states.to_lookup(paper)
        elif paper.state == Paper.State.FAILED and paper.identified and not was_identified:
            paper.become(Paper.State.READY)
        batch.added.append(Added(paper, new=not known))
    wishes = [(added.paper, key) for added, one in zip(batch.added, arrivals, strict=True) for key in one.keys or [""]]
    assign_keys(library_id, [(paper, key) for paper, key in wishes if key or (paper.identified and not paper.busy)])
    batch.changed = [paper for paper, state in before.items() if state != (record_of(paper), paper.cite_keys)]
    return batch
