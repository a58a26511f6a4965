"""Following a reference: its work becomes a paper at once, and a job finds out where that can be had."""

from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django_tasks import task

from notes.library.references.models import Lookup, Trail
from notes.passes.reading.actions import start_reading
from notes.passes.reading.models import Reading
from readings.citations.actions import pin_references, work_of
from readings.citations.models import DETAILS, Work
from readings.citations.resolving import merge_works
from readings.papers.actions import set_trashed
from readings.papers.intake import jobs
from readings.papers.intake.identity import identify_from_service
from readings.papers.intake.new_papers import add_records
from readings.papers.merging import journal
from readings.papers.models import Paper
from readings.papers.saving import fresh, record_of, save_paper, take_turn
from readings.papers.services import calling
from readings.papers.signals import merge_recorded
from readings.site.refusals import Refused
from readings.sources import arxiv, doi
from readings.sources.errors import SourceError, TryLaterError
from readings.sources.record import Record, is_close_match
from readings.teams.access import Viewer
from readings.teams.models import User

CANDIDATES_PER_SERVICE = 4
# The pauses, in seconds, before a service that is busy is asked again.
PAUSES = (5, 20)
LONGEST_PAUSE = 120


@transaction.atomic
def follow(*, viewer: Viewer, work: Work, source: Paper | None = None) -> Paper:
    """Put the work on the viewer's list. `source` is the paper in which they met it."""
    viewer = viewer.within(work.library_id)
    take_turn(work.library_id)
    if not (current := Work.objects.filter(pk=work.pk).first()):
        raise Refused("This reference has just been matched to a paper. Reload the page.")
    paper = current.paper or _add(viewer, current)
    if paper.trashed_at:
        set_trashed(paper=paper, trashed=False)
    reading = start_reading(viewer=viewer, paper=paper)
    if source and source != paper:
        _leave_trail(reading, source)
    return Paper.objects.get(pk=paper.pk)


def _add(viewer: Viewer, work: Work) -> Paper:
    # A service may know the work under another title or year than its citations give.
    pin_references(work=work)
    record = Record(**{name: getattr(work, name) for name in DETAILS} | {"authors": tuple(work.authors)})
    [added] = add_records(viewer=viewer, records=[record])
    own = work_of(added.paper)
    if own.pk == work.apart_from_id:
        raise Refused(f"These details are those of “{own.name}”, which was ruled out. Correct the reference first.")
    if own.pk != work.pk and Work.objects.filter(pk=work.pk).exists():
        merge_works(own, work)
    if added.new and not (work.arxiv_id or work.doi):
        look_up_later(paper=added.paper)
    return added.paper


def _leave_trail(reading: Reading, source: Paper) -> None:
    references = source.references.filter(work__paper_id=reading.paper_id)
    if references and not reading.trails.filter(source=source).exists():
        first: dict[str, Any] = next((mention for reference in references for mention in reference.mentions), {})
        Trail.objects.create(reading=reading, source=source, **first)


@transaction.atomic
def look_up_later(*, paper: Paper) -> None:
    paper = fresh(paper)
    if paper.arxiv_id or paper.doi or paper.busy:
        return
    Lookup.objects.filter(paper=paper).delete()
    paper.become(Paper.State.FINDING)
    paper.due_at = None  # It has no identifier, so it is not for the job that fetches by those.
    save_paper(paper)
    look_up_title.enqueue(str(paper.pk), 0)


@task(priority=10)
def look_up_title(paper_id: str, attempt: int) -> None:
    """Only a close match is taken. Otherwise the best hits are kept, for a reader to choose from."""
    awaited = Paper.objects.filter(pk=paper_id, state=Paper.State.FINDING, arxiv_id="", doi="")
    if not (paper := awaited.first()):
        return
    wanted = record_of(paper)
    candidates: list[Record] = []
    problems: list[str] = []
    match = None
    for ask in (_ask_arxiv, _ask_crossref):
        try:
            hits = [hit for hit in ask(wanted) if hit.title and (hit.arxiv_id or hit.doi)]
        except SourceError as error:
            if isinstance(error, TryLaterError) and attempt < len(PAUSES) and error.retry_after <= LONGEST_PAUSE:
                later = timezone.now() + timedelta(seconds=max(PAUSES[attempt], error.retry_after))
                awaited.update(problem=str(error))
                look_up_title.using(run_after=later).enqueue(paper_id, attempt + 1)
                return
            problems.append(str(error))
            continue
        if match := next((hit for hit in hits if is_close_match(wanted, hit)), None):
            break
        candidates += hits[:CANDIDATES_PER_SERVICE]
    with transaction.atomic():
        take_turn(paper.library_id)
        # Meanwhile a reader may have given it a PDF or an identifier.
        if not (paper := awaited.first()):
            return
        if match:
            _identify(paper, match)
            return
        found = {"candidates": [asdict(candidate) for candidate in candidates], "problem": " ".join(problems)}
        Lookup.objects.update_or_create(paper=paper, defaults=found)
        paper.become(Paper.State.READY)
        save_paper(paper)


def _ask_arxiv(wanted: Record) -> list[Record]:
    with calling("arXiv") as service:
        return arxiv.search(service, wanted.title)


def _ask_crossref(wanted: Record) -> list[Record]:
    with calling("Crossref") as service:
        return doi.search(service, wanted)


@transaction.atomic
def take_candidate(*, paper: Paper, identifier: str, by: User) -> Paper:
    """Every paper that cites this one cites the candidate from now on, so it can be undone as a merge can."""
    paper = fresh(paper)
    if identifier and identifier in (paper.arxiv_id, paper.doi):
        return paper
    lookup = Lookup.objects.filter(paper=paper).first()
    offered = (
        each for each in (lookup.candidates if lookup else ()) if (each["arxiv_id"] or each["doi"]) == identifier
    )
    if (stored := next(offered, None)) is None:
        raise Refused("That candidate is no longer on offer.")
    record = Record(**stored | {name: tuple(stored[name]) for name in ("authors", "categories")})

    def keep(changes: list[journal.Change]) -> None:
        kept = fresh(paper)
        merged = None if kept == paper else paper
        merge_recorded.send(Paper, kept=kept, merged=merged, by=by, changes=changes, choice=record.title)

    with journal.recording(keep):
        journal.watch(paper)
        keep_bare(paper=paper)
        _identify(paper, record)
    return fresh(paper)


def keep_bare(*, paper: Paper) -> None:
    Lookup.objects.filter(paper=paper).delete()


def _identify(paper: Paper, record: Record) -> None:
    pin_references(work=work_of(paper))
    identify_from_service(paper, record)
    jobs.fetch_next.enqueue()
