"""Tags belong to the library. Spellings that differ only in case are one tag."""

from collections.abc import Iterable, Mapping, Sequence
from uuid import UUID

from django.db import transaction

from readings.papers.models import Paper, Tag
from readings.papers.saving import take_turn
from readings.papers.signals import papers_saved
from readings.site.refusals import Refused
from readings.sources.record import one_line

LONGEST = 100
MOST_AT_ONCE = 100

Tagging = Paper.tags.through


def parse_tags(text: str) -> list[str]:
    """The tags in a text that a reader typed, with commas between them."""
    names = list(dict.fromkeys(filter(None, (one_line(name).lstrip("#") for name in text.split(",")))))
    if len(names) > MOST_AT_ONCE:
        raise Refused(f"That is more than {MOST_AT_ONCE} tags, the limit for one time.")
    if any(len(name) > LONGEST for name in names):
        raise Refused(f"A tag has at most {LONGEST} characters. Put commas between tags.")
    return names


@transaction.atomic
def tag_papers(*, papers: Sequence[Paper], names: Sequence[str]) -> None:
    if papers and names:
        take_turn(papers[0].library_id)
        attach_tags(papers[0].library_id, dict.fromkeys(papers, names))
        _announce(papers)


@transaction.atomic
def untag_papers(*, papers: Sequence[Paper], names: Iterable[str]) -> None:
    if not papers:
        return
    take_turn(papers[0].library_id)
    known = _tag_ids(papers[0].library_id)
    ids = [known[name.casefold()] for name in names if name.casefold() in known]
    Tagging.objects.filter(paper__in=papers, tag_id__in=ids).delete()
    Tag.objects.filter(pk__in=ids, papers=None).delete()
    _announce(papers)


def attach_tags(library_id: UUID, names_by_paper: Mapping[Paper, Sequence[str]]) -> None:
    """The caller has the library's turn, and sends papers_saved."""
    pairs = [(paper, name[:LONGEST].strip()) for paper, names in names_by_paper.items() for name in names]
    if not pairs:
        return
    known = _tag_ids(library_id)
    missing = {name.casefold(): name for _, name in reversed(pairs) if name.casefold() not in known}
    for tag in Tag.objects.bulk_create(Tag(library_id=library_id, name=name) for name in missing.values()):
        known[tag.name.casefold()] = tag.pk
    taggings = (Tagging(paper_id=paper.pk, tag_id=known[name.casefold()]) for paper, name in pairs)
    Tagging.objects.bulk_create(taggings, ignore_conflicts=True)


def _tag_ids(library_id: UUID) -> dict[str, int]:
    return {name.casefold(): pk for pk, name in Tag.objects.filter(library_id=library_id).values_list("pk", "name")}


def _announce(papers: Sequence[Paper]) -> None:
    papers_saved.send(Paper, papers=list(Paper.objects.filter(pk__in=[paper.pk for paper in papers])))
