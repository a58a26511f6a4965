from typing import Any

from django.dispatch import receiver

from notes.writing.texts import links, merging
from notes.writing.texts.derived import derive_again
from notes.writing.texts.models import Text
from readings.papers.models import Paper
from readings.papers.signals import papers_merged, papers_parted, papers_saved
from readings.site.signals import rebuild_requested
from readings.teams.models import Scope
from readings.teams.signals import scope_changed

BATCH = 200


@receiver(scope_changed)
def follow_note(scope: Scope, **kwargs: Any) -> None:
    if scope.kind == Scope.Kind.NOTE:
        links.name_note(scope)


@receiver(papers_saved)
def follow_papers(papers: list[Paper], **kwargs: Any) -> None:
    links.name_papers(papers)


@receiver(papers_merged)
def follow_merge(kept: Paper, merged: Paper, **kwargs: Any) -> None:
    merging.move_links(kept=kept, merged=merged)


@receiver(papers_parted)
def follow_parting(papers: list[Paper], **kwargs: Any) -> None:
    for merged in papers[1:]:
        merging.part_links(kept=papers[0], merged=merged)


@receiver(rebuild_requested)
def rebuild(**kwargs: Any) -> None:
    """Links keep their targets: what a name meant when it was written cannot be derived."""
    for note in list(Scope.objects.filter(kind=Scope.Kind.NOTE)):
        links.name_note(note)
    ids = list(Text.objects.values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        for text in Text.objects.filter(pk__in=ids[start : start + BATCH]).select_related("scope"):
            derive_again(text)
