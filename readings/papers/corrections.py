"""A reader corrects a paper's details."""

from collections.abc import Mapping, Set
from dataclasses import replace

from django.db import transaction

from readings.papers.catalogue import Catalogue
from readings.papers.cite_keys import holders, keep_keys
from readings.papers.intake import jobs
from readings.papers.models import Paper
from readings.papers.saving import IDENTIFIERS, fresh, record_of, save_paper, set_detail
from readings.site.refusals import Refused
from readings.sources.record import Record


@transaction.atomic
def correct_details(*, paper: Paper, changes: Mapping[str, object]) -> Paper:
    """Nothing fetched, extracted or imported overwrites these afterwards. A new identifier is looked up."""
    paper = fresh(paper)
    old_keys = paper.cite_keys
    for name, value in changes.items():
        set_detail(paper, name, value)
    if changes.keys() & {"cite_key", "other_keys"}:
        # A key that is replaced may be in a manuscript. Only taking it from the other keys ends it.
        typed, paper.other_keys = paper.other_keys.split(), ""
        if not paper.cite_key:
            paper.cite_key = "".join(old_keys[:1])
        keep_keys(paper, [*typed, *old_keys[:1]])
    paper.corrected = sorted({*paper.corrected, *changes})
    _refuse_what_is_anothers(paper, changes.keys(), {*paper.cite_keys} - {*old_keys})
    if "arxiv_id" in changes:
        paper.latest_title = paper.former_title = ""
        paper.arxiv_version = paper.latest_version = None
        paper.withdrawn = False
    if paper.state != Paper.State.EXTRACTING:
        if any(changes.get(name) for name in IDENTIFIERS):
            jobs.start_lookup(paper)
        elif ("title" in changes and not paper.busy) or changes.keys() & IDENTIFIERS:
            paper.become(Paper.State.READY)
    save_paper(paper)
    return paper


def _refuse_what_is_anothers(paper: Paper, changed: Set[str], new_keys: Set[str]) -> None:
    record, wanted = record_of(paper), {key.lower() for key in new_keys}
    catalogue = Catalogue(paper.library_id, [record], without=paper)
    rivals = {
        "arXiv ID": "arxiv_id" in changed and catalogue.by_identifier(Record(arxiv_id=paper.arxiv_id)),
        "DOI": "doi" in changed and catalogue.by_identifier(replace(record, arxiv_id="")),
    }
    for other in holders(paper.library_id, wanted).exclude(pk=paper.pk).exclude(merged_into=paper) if wanted else ():
        if wanted & {key.lower() for key in other.cite_keys}:
            rivals["key"] = other.merged_into or other
    for label, rival in rivals.items():
        if isinstance(rival, Paper):
            place = ", which is in the trash," if rival.trashed_at else ""
            raise Refused(f"“{rival.name}”{place} has that {label}. If the two are one paper, merge them.")
