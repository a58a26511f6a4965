from typing import Any

from django.db.models import Q
from django.db.models.signals import post_save
from django.dispatch import receiver

from notes.team.reviews.actions import stop_waiting
from notes.team.reviews.commenting import render_comments_again
from notes.team.reviews.models import Review
from readings.site.signals import rebuild_requested
from readings.teams.models import Library, Membership, Role, User
from readings.teams.signals import member_left


@receiver(member_left)
def stop_waiting_for_a_member(library: Library, user: User, **kwargs: Any) -> None:
    stop_waiting(reviews=Review.objects.filter(Q(reviewer=user) | Q(asker=user), scope__library=library))


@receiver(post_save, sender=Membership)
def stop_waiting_for_a_guest(instance: Membership, created: bool, raw: bool, **kwargs: Any) -> None:
    if instance.role == Role.GUEST and not created and not raw:
        stop_waiting_for_a_member(instance.library, instance.user)


@receiver(rebuild_requested)
def rebuild(**kwargs: Any) -> None:
    render_comments_again()
