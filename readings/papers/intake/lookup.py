"""Asks arXiv, or the agency that registered a DOI, for a paper's details."""

from contextlib import suppress

from readings.papers.intake.back_off import FIRST_WAIT_SECONDS, if_still_waiting, minding_failures
from readings.papers.intake.identity import identify_from_service
from readings.papers.models import Paper
from readings.papers.services import calling, pause_in_force
from readings.sources import arxiv, doi
from readings.sources.errors import FinalError, NotFoundError, SourceError, TryLaterError
from readings.sources.record import Record

# arXiv now and then leaves a good ID out of its answer.
ASKS_FOR_AN_UNLISTED_ID = 3
UNLISTED = "arXiv’s answer left this ID out."
ONE_BY_ONE = 5  # papers to a round, at services that take no batches


def look_up_by_doi(paper: Paper) -> None:
    with minding_failures([paper]):
        record = _ask_the_agencies(paper.doi)
        if not record.title:
            raise FinalError(f"The record of {paper.doi} has no title.")
        _accept(paper, record)


def look_up_on_arxiv(papers: list[Paper]) -> None:
    try:
        with calling("arXiv") as service:
            records = arxiv.look_up(service, {paper.arxiv_id for paper in papers})
    except Exception as error:
        with minding_failures(_let_datacite_stand_in(papers, error)):
            raise
        return
    for paper in papers:
        with minding_failures([paper]):
            if paper.arxiv_id in records:
                _accept(paper, records[paper.arxiv_id])
            elif paper.problem == UNLISTED and paper.attempts + 1 >= ASKS_FOR_AN_UNLISTED_ID:
                raise NotFoundError(f"arXiv does not know {paper.arxiv_id}. Check the ID for a typo.")
            else:
                raise TryLaterError(UNLISTED)


def _ask_the_agencies(wanted: str) -> Record:
    """Each knows only the DOIs that it registered."""
    with suppress(NotFoundError), calling("Crossref") as crossref:
        return doi.from_crossref(crossref, wanted)
    with suppress(NotFoundError), calling("DataCite") as datacite:
        return doi.from_datacite(datacite, wanted)
    with calling("doi.org") as resolver:
        return doi.from_any_agency(resolver, wanted)


def _let_datacite_stand_in(papers: list[Paper], error: Exception) -> list[Paper]:
    """Returns the papers that this round has dealt with. The others stay due, for DataCite in the next."""
    passing = isinstance(error, TryLaterError)
    # DataCite's record may trail arXiv's, so it stands in only once arXiv has had a second chance.
    if isinstance(error, TryLaterError) and error.retry_after <= FIRST_WAIT_SECONDS:
        return papers
    for paper in papers[:ONE_BY_ONE]:
        _ask_datacite(paper)
    return papers[:ONE_BY_ONE] if passing and not pause_in_force("DataCite") else papers


def _ask_datacite(paper: Paper) -> None:
    with suppress(SourceError):
        with calling("DataCite") as service:
            record = doi.arxiv_paper_from_datacite(service, paper.arxiv_id)
        if record.title:
            with minding_failures([paper]):
                _accept(paper, record)


def _accept(paper: Paper, record: Record) -> None:
    if_still_waiting(paper, lambda current: identify_from_service(current, record))
