"""Papers that look like one. They are offered for merging, and never merged unasked."""

from collections import defaultdict
from itertools import combinations
from uuid import UUID

from django.db.models import Count, Q

from notes.library.duplicates.models import Distinction
from readings.citations.models import Work
from readings.papers.merging.merge import move_rows
from readings.papers.models import Paper
from readings.papers.saving import record_of
from readings.sources.record import is_close_match

KEYS = ("title_key", "head_key", "tail_key")
MOST_ALIKE = 20
MOST_PAIRS = 100


def look_alike(one: Paper, other: Paper) -> bool:
    """One title, where neither names other authors; or all but one title, with the same first author."""
    ours, theirs = record_of(one), record_of(other)
    if one.title_key == other.title_key and one.identified:
        return not (ours.authors and theirs.authors) or ours.first_author_key == theirs.first_author_key
    return is_close_match(ours, theirs)


def duplicates_of(paper: Paper) -> list[Paper]:
    own = Work.objects.filter(paper=paper, shelved=True).values(*KEYS).first() or {}
    if not (keys := {name: key for name, key in own.items() if key}):
        return []
    alike = Work.objects.filter(Q(**keys, _connector=Q.OR), library_id=paper.library_id).exclude(paper=paper)
    papers = Paper.objects.filter(pk__in=alike.values("paper_id"), trashed_at=None).exclude(distinctions__other=paper)
    return [other for other in papers.defer("abstract")[:MOST_ALIKE] if look_alike(paper, other)]


def duplicates_in(library_id: UUID) -> list[tuple[Paper, Paper]]:
    """Pairs, the older paper first."""
    shelved = Work.objects.filter(library_id=library_id, shelved=True)
    families: defaultdict[tuple[str, str], list[Paper]] = defaultdict(list)
    for name in KEYS:
        repeated = shelved.exclude(**{name: ""}).values(name).annotate(n=Count("*")).filter(n__range=(2, MOST_ALIKE))
        for work in shelved.filter(**{f"{name}__in": repeated.values(name)}).select_related("paper"):
            families[name, getattr(work, name)] += filter(None, [work.paper])
    apart = set(Distinction.objects.filter(paper__library_id=library_id).values_list("paper_id", "other_id"))
    by_age = (sorted(family, key=lambda paper: paper.added_at) for family in families.values())
    pairs = dict.fromkeys(pair for family in by_age for pair in combinations(family, 2))
    return [(one, other) for one, other in pairs if (one.pk, other.pk) not in apart and look_alike(one, other)][
        :MOST_PAIRS
    ]


def keep_apart(*, one: Paper, other: Paper) -> None:
    both_ways = [Distinction(paper=one, other=other), Distinction(paper=other, other=one)]
    Distinction.objects.bulk_create(both_ways, ignore_conflicts=True)


def are_apart(one: Paper, other: Paper) -> bool:
    return Distinction.objects.filter(paper=one, other=other).exists()


def move_distinctions(*, kept: Paper, merged: Paper) -> None:
    """What is not the merged paper is not the kept one either."""
    Distinction.objects.filter(paper__in=[kept, merged], other__in=[kept, merged]).delete()
    move_rows(Distinction.objects.filter(paper=merged), paper=kept)
    move_rows(Distinction.objects.filter(other=merged), other=kept)
