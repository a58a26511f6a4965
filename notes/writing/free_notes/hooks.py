from django.urls import reverse

from notes.writing.texts.slots import Slot, slots
from readings.teams.models import Scope


@slots("note")
def body_slot(scope: Scope, rest: str) -> Slot | None:
    if scope.kind != Scope.Kind.NOTE or rest != "body":
        return None
    return Slot("Note", reverse("desk:note", args=[scope.pk]))
