from django.urls import reverse

from notes.passes.method.checklists import QUESTIONS
from notes.writing.texts.slots import Slot, slots
from readings.teams.models import Scope

LABELS = {question.key: question.label for questions in QUESTIONS.values() for question in questions}


@slots("check")
def checklist_slot(scope: Scope, rest: str) -> Slot | None:
    checklist_id, _, question = rest.partition(".")
    if scope.kind != Scope.Kind.READING or question not in LABELS:
        return None
    return Slot(LABELS[question], f"{reverse('desk:pass', args=[scope.pk, 2])}#checklist-{checklist_id}")
