from django import template

from notes.passes.checklists import signals
from notes.passes.checklists.models import Checklist
from notes.passes.reading.worksheet import Worksheet
from readings.site.signals import gather_html
from readings.teams.access import ReaderRequest

register = template.Library()


@register.simple_tag
def above_the_questions(request: ReaderRequest, worksheet: Worksheet, checklist: Checklist) -> str:
    return gather_html(signals.checklist_shown, request=request, worksheet=worksheet, checklist=checklist)


@register.simple_tag
def under_the_question(checklist: Checklist, question: str) -> str:
    return gather_html(signals.question_shown, checklist=checklist, question=question)
