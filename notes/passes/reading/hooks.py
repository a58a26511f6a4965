from typing import Any

from django.db.models import F
from django.dispatch import receiver
from django.urls import reverse

from notes.passes.method.prompts import PROMPTS
from notes.passes.reading.merging import move_readings, part_readings
from notes.passes.reading.models import Reading
from notes.passes.reading.moves import forget_old_moves
from notes.writing.texts.models import Text
from notes.writing.texts.signals import text_saved
from notes.writing.texts.slots import Slot, slots
from readings.papers.models import Paper
from readings.papers.signals import papers_merged, papers_parted, papers_saved
from readings.site.signals import minute_passed
from readings.teams.models import Scope


@slots("answer")
def answer_slot(scope: Scope, key: str) -> Slot | None:
    if scope.kind != Scope.Kind.READING or key not in PROMPTS:
        return None
    prompt = PROMPTS[key]
    return Slot(prompt.label, f"{reverse('desk:pass', args=[scope.pk, prompt.pass_number])}#prompt-{key}")


@slots("scratch")
def scratch_slot(scope: Scope, rest: str) -> Slot | None:
    if scope.kind != Scope.Kind.READING or rest != "body":
        return None
    return Slot("Notes", reverse("desk:notes", args=[scope.pk]))


@receiver(text_saved)
def copy_sentence(text: Text, **kwargs: Any) -> None:
    if text.slot == PROMPTS["sentence"].slot:
        Reading.objects.filter(pk=text.scope_id).update(sentence=text.excerpt)


@receiver(papers_saved)
def follow_papers(papers: list[Paper], **kwargs: Any) -> None:
    """Keep the copies of each paper's title and of its being in the trash."""
    by_id = {paper.pk: paper for paper in papers}
    for paper_id in set(Reading.objects.filter(paper_id__in=by_id).values_list("paper_id", flat=True)):
        paper = by_id[paper_id]
        Scope.objects.filter(paper_id=paper_id).update(title=paper.name)
        Reading.objects.filter(paper=paper).update(listed=False if paper.trashed_at else F("active"))


@receiver(papers_merged)
def follow_merge(kept: Paper, merged: Paper, chosen: bool, **kwargs: Any) -> None:
    move_readings(kept=kept, merged=merged, keep_untouched=chosen)


@receiver(papers_parted)
def follow_parting(papers: list[Paper], **kwargs: Any) -> None:
    part_readings(papers)


@receiver(minute_passed)
def tidy(**kwargs: Any) -> None:
    forget_old_moves()
