from django import template
from django.template.loader import render_to_string

from notes.evidence.plans.guidance import Guide
from notes.evidence.plans.plan import Plan
from notes.evidence.plans.queries import experiments_of
from notes.passes.reading.worksheet import Worksheet
from readings.teams.access import ReaderRequest

register = template.Library()


@register.simple_tag
def plan_steps(request: ReaderRequest, worksheet: Worksheet) -> str:
    context = {"plan": Plan(worksheet), "guide": Guide(worksheet), "worksheet": worksheet}
    return render_to_string("notes/evidence/plans/_plan.html", context, request)


@register.simple_tag
def tested_claims(worksheet: Worksheet) -> str:
    tested = list(experiments_of(worksheet.reading.pk).exclude(outcome=""))
    return render_to_string("notes/evidence/plans/_tested.html", {"tested": tested}) if tested else ""


@register.simple_tag
def plan_section(request: ReaderRequest, worksheet: Worksheet) -> str:
    if (plan := Plan(worksheet)).is_empty:
        return ""
    return render_to_string("notes/evidence/plans/_section.html", {"plan": plan, "worksheet": worksheet}, request)
