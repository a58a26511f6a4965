"""Hides the other readings of a meeting's paper from each member until they have finished its pass themselves.

The result is kept on the Membership, where the access rules read it without a query.
"""

from uuid import UUID

from django.db import transaction
from django_tasks import task

from notes.passes.reading.models import Reading
from notes.team.meetings.queries import meetings_ahead
from readings.teams.models import Membership, Role


@transaction.atomic
def draw_veils(*, library_id: UUID, user_id: int | None = None) -> None:
    """For one member, or for all."""
    memberships = Membership.objects.filter(library_id=library_id).select_for_update().order_by("pk")
    members = list(memberships.filter(user_id=user_id) if user_id else memberships)
    needed = list(meetings_ahead(library_id).filter(hides_answers=True).values_list("paper_id", "pass_number"))
    readings = Reading.objects.filter(paper_id__in=[paper for paper, _ in needed], active=True)
    done = {(paper, reader): count for paper, reader, count in readings.values_list("paper", "reader", "passes_done")}
    for member in members:
        unread = {str(paper) for paper, number in needed if done.get((paper, member.user_id), 0) < number}
        # A guest cannot make a pass, and so could never lift a veil.
        veiled = [] if member.role == Role.GUEST else sorted(unread)
        if veiled != member.veiled_papers:
            Membership.objects.filter(pk=member.pk).update(veiled_papers=veiled)


@task()
def lift_expired_veils(library_id: str) -> None:
    draw_veils(library_id=UUID(library_id))
