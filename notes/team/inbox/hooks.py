from typing import Any

from django.dispatch import receiver

from notes.passes.reading.models import Reading
from notes.passes.reading.signals import pass_finished, pass_reopened
from notes.team.inbox.actions import announce
from notes.team.inbox.models import Event
from readings.teams.models import Scope
from readings.teams.signals import scope_changed

FINISHED = "finished pass {} of"


@receiver(pass_finished)
def announce_pass(reading: Reading, number: int, **kwargs: Any) -> None:
    if reading.scope.shared:
        verb, url = FINISHED.format(number), reading.get_absolute_url()
        announce(actor=reading.reader, verb=verb, url=url, library_id=reading.library_id, scope=reading.scope)


@receiver(pass_reopened)
def take_back_pass(reading: Reading, number: int, **kwargs: Any) -> None:
    Event.objects.filter(scope_id=reading.pk, verb=FINISHED.format(number)).delete()


@receiver(scope_changed)
def announce_sharing(scope: Scope, **kwargs: Any) -> None:
    verb = "shared a reading of" if scope.kind == Scope.Kind.READING else "shared the note"
    if scope.shared and not scope.trashed_at and not Event.objects.filter(scope=scope, verb=verb).exists():
        announce(actor=scope.author, verb=verb, url=scope.get_absolute_url(), library_id=scope.library_id, scope=scope)
