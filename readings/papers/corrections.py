"""A reader corrects a paper's details."""

from collections.abc import Mapping

from django.db import transaction

from readings.papers import stages
from readings.papers.models import Paper
from readings.papers.saving import IDENTIFIERS, fresh, save_paper, set_detail
from readings.site.refusals import Refused


@transaction.atomic
def correct_details(*, paper: Paper, changes: Mapping[str, object]) -> Paper:
    """Nothing fetched, extracted or imported overwrites these afterwards. A new identifier is looked up."""
    paper = fresh(paper)
    others = Paper.objects.filter(library_id=paper.library_id, merged_into=None).exclude(pk=paper.pk)
    for name, lookup, label in (
        ("arxiv_id", "exact", "arXiv ID"),
        ("doi", "exact", "DOI"),
        ("cite_key", "iexact", "key"),
    ):
        if changes.get(name) and (other := others.filter(**{f"{name}__{lookup}": changes[name]}).first()):
            place = ", which is in the trash," if other.trashed_at else ""
            raise Refused(f"“{other.name}”{place} has that {label}. If the two are one paper, merge them.")
    for name, value in changes.items():
        set_detail(paper, name, value)
    paper.corrected = sorted({*paper.corrected, *changes})
    if "arxiv_id" in changes:
        paper.arxiv_version = paper.latest_version = None
        paper.withdrawn = False
    if paper.state != Paper.State.EXTRACTING:
        if any(changes.get(name) for name in IDENTIFIERS):
            stages.to_lookup(paper)
        elif ("title" in changes and not paper.busy) or changes.keys() & IDENTIFIERS:
            paper.become(Paper.State.READY)
    save_paper(paper)
    return paper
