from django.template.loader import render_to_string
from django.urls import reverse

from notes.passes.checklists.queries import picked_checklists
from notes.passes.method.checklists import QUESTIONS
from notes.passes.reading.worksheet import Worksheet
from notes.writing.texts.slots import Slot, slots
from readings.papers.models import Paper
from readings.site.panels import panel
from readings.teams.access import ReaderRequest
from readings.teams.models import Scope

LABELS = {question.key: question.label for questions in QUESTIONS.values() for question in questions}


@slots("check")
def checklist_slot(scope: Scope, rest: str) -> Slot | None:
    checklist_id, _, question = rest.partition(".")
    if scope.kind != Scope.Kind.READING or question not in LABELS:
        return None
    return Slot(LABELS[question], f"{reverse('desk:pass', args=[scope.pk, 2])}#checklist-{checklist_id}")


@panel("paper.sections", order=20)
def filled_checklists(request: ReaderRequest, paper: Paper, worksheet: Worksheet | None) -> str | None:
    if worksheet is None or not (checklists := picked_checklists(worksheet.reading)):
        return None
    return render_to_string(
        "notes/passes/checklists/_section.html", {"worksheet": worksheet, "checklists": checklists}, request
    )
