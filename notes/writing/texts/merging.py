"""Links, when two papers become one and when they are parted again."""

from notes.writing.texts.models import Link, PaperName
from notes.writing.texts.targets import key_of
from readings.papers.models import Paper


def move_links(*, kept: Paper, merged: Paper) -> None:
    Link.objects.filter(paper=merged).update(paper=kept)
    keep_names(merged)


def keep_names(merged: Paper) -> None:
    """Its title, identifiers and keys lead to the paper that was kept."""
    names = [PaperName(paper=merged, key=key) for key in _keys(merged)]
    PaperName.objects.bulk_create(names, ignore_conflicts=True)


def part_links(*, kept: Paper, merged: Paper) -> None:
    """A link that was written while they were one goes to the paper that it names."""
    theirs = (_keys(merged) | {key_of(f"paper:{merged.pk}")}) - _keys(kept)
    Link.objects.filter(paper=kept, key__in=theirs).update(paper=merged)
    PaperName.objects.filter(paper=kept, key__in=theirs).delete()


def _keys(paper: Paper) -> set[str]:
    names = [paper.title if paper.identified else "", paper.arxiv_id, paper.doi, *paper.cite_keys]
    return {key_of(name) for name in names} - {""}
