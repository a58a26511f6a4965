from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone

from notes.passes.reading.models import Reading
from notes.passes.reading.signals import reading_changed
from notes.team.meetings import queries
from notes.team.meetings.actions import follow_with_veils
from notes.team.meetings.models import Meeting
from notes.team.meetings.veils import draw_veils
from readings.papers.models import Paper
from readings.papers.signals import papers_merged, papers_parted
from readings.site.signals import rebuild_requested
from readings.teams.models import Library, Membership, User
from readings.teams.signals import member_left


@receiver(reading_changed)
def follow_a_reading(reading: Reading, **kwargs: Any) -> None:
    if Meeting.objects.filter(paper_id=reading.paper_id, hides_answers=True).exists():
        draw_veils(library_id=reading.library_id, user_id=reading.reader_id)


@receiver(post_save, sender=Membership)
def follow_a_member(instance: Membership, raw: bool, **kwargs: Any) -> None:
    if not raw and queries.meetings_ahead(instance.library_id).filter(hides_answers=True).exists():
        draw_veils(library_id=instance.library_id, user_id=instance.user_id)


@receiver(member_left)
def lose_a_presenter(library: Library, user: User, **kwargs: Any) -> None:
    queries.meetings_ahead(library.pk).filter(presenter=user).update(presenter=None)


@receiver(papers_merged)
def follow_a_merge(kept: Paper, merged: Paper, **kwargs: Any) -> None:
    merged.meetings.update(paper=kept)
    draw_veils(library_id=kept.library_id)


@receiver(papers_parted)
def follow_a_parting(papers: list[Paper], **kwargs: Any) -> None:
    draw_veils(library_id=papers[0].library_id)


@receiver(rebuild_requested)
def rebuild(**kwargs: Any) -> None:
    for library_id in Meeting.objects.values_list("library_id", flat=True).distinct():
        draw_veils(library_id=library_id)
    for meeting in Meeting.objects.filter(hides_answers=True, day__gte=timezone.localdate()):
        follow_with_veils(meeting)
