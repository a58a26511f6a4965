from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import trigger_client_event

from notes.evidence.critique.blocks import BARE
from notes.evidence.critique.symbols import notation
from notes.evidence.critique.template import DEFAULT_TEMPLATE
from notes.evidence.summaries import actions, draft, queries, typeset
from notes.evidence.summaries.forms import UseForm
from notes.evidence.summaries.models import BODY, Summary
from notes.passes.method.prompts import VERDICTS
from notes.passes.reading.queries import get_reading
from notes.passes.reading.worksheet import Worksheet
from notes.writing.texts.templatetags.texts import prose
from readings.site.refusals import Refused
from readings.teams.access import ReaderRequest
from readings.teams.models import Role


@require_safe
def read(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    worksheet = _worksheet(request, reading_id)
    summary = queries.summary_of(worksheet)
    if summary is None:
        return redirect("desk:summary", reading_id) if worksheet.editable else redirect(worksheet.reading)
    context = {"worksheet": worksheet, "summary": summary, "paper": worksheet.paper}
    use = (
        render_to_string("notes/evidence/summaries/_use.html", context)
        if queries.has_use_fields(worksheet, summary)
        else ""
    )
    meanings = notation(queries.parsed(worksheet.body(BODY), summary))
    html = typeset.drop_title(typeset.drop_prompts(prose(worksheet, BODY), summary.template), worksheet.paper.title)
    html = typeset.explain_symbols(typeset.link_equations(typeset.mark_parts(html, use)), meanings)
    return render(
        request, "notes/evidence/summaries/read.html", context | {"body": mark_safe(html), "meanings": meanings}
    )


@require_safe
def write(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    worksheet = _worksheet(request, reading_id)
    if not worksheet.editable:
        return redirect("summaries:read", reading_id)
    summary = queries.summary_of(worksheet)
    if summary is None:
        return _begin_page(request, worksheet)
    context = {"form": UseForm(instance=summary), "embeds": draft.embeddable(worksheet)}
    return render(request, "notes/evidence/summaries/write.html", _checks_context(worksheet, summary) | context)


@require_POST
def begin(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    worksheet = _worksheet(request, reading_id, to_edit=True)
    pasted = request.POST.get("pasted", "")
    try:
        actions.begin_summary(worksheet=worksheet, pasted=pasted)
    except Refused as refusal:
        return _begin_page(request, worksheet, pasted=pasted, problem=str(refusal))
    return redirect("desk:summary", reading_id)


@require_safe
def checks(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    return _checks(request, _worksheet(request, reading_id, to_edit=True))


@require_POST
def dismiss(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    worksheet = _worksheet(request, reading_id, to_edit=True)
    key = request.POST.get("dismiss") or request.POST.get("restore", "")
    actions.set_dismissed(reading=worksheet.reading, key=key, dismissed="dismiss" in request.POST)
    return _checks(request, worksheet)


@require_POST
def verdict(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    worksheet = _worksheet(request, reading_id, to_edit=True)
    actions.set_verdict(reading=worksheet.reading, verdict=request.POST.get("verdict", ""))
    return _checks(request, worksheet)


@require_POST
def convert(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    actions.convert_to_markdown(worksheet=_worksheet(request, reading_id, to_edit=True))
    return redirect("desk:summary", reading_id)


@require_POST
def use(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    """Saves the fields that are right, and says what is wrong with the others."""
    worksheet = _worksheet(request, reading_id, to_edit=True)
    form = UseForm(request.POST, instance=queries.summary_of(worksheet) or Summary(reading=worksheet.reading))
    form.is_valid()
    actions.set_use(reading=worksheet.reading, **form.cleaned_data)
    response = render(
        request, "notes/evidence/summaries/_fit.html", {"form": form, "summary": Summary.objects.get(pk=reading_id)}
    )
    return trigger_client_event(response, "summary:changed")


@require_POST
def finish(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    actions.finish_summary(worksheet=_worksheet(request, reading_id, to_edit=True))
    return redirect("summaries:read", reading_id)


@require_POST
def reopen(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    actions.reopen_summary(reading=_worksheet(request, reading_id, to_edit=True).reading)
    return redirect("desk:summary", reading_id)


@require_http_methods(["GET", "HEAD", "POST"])
def template(request: ReaderRequest, library_id: UUID) -> HttpResponse:
    membership = request.viewer.within(library_id).membership
    body, problem = queries.own_template(library_id) or DEFAULT_TEMPLATE, ""
    if request.method == "POST":
        request.viewer.require_owner(library_id)
        body = "" if "reset" in request.POST else request.POST.get("body", "")
        try:
            actions.set_template(library_id=library_id, body=body)
        except Refused as refusal:
            problem = str(refusal)
        else:
            messages.success(request, "New summaries will begin from this template.")
            return redirect("summaries:template", library_id)
    context = {"library": membership.library, "body": body, "problem": problem, "owns": membership.role == Role.OWNER}
    return render(request, "notes/evidence/summaries/template.html", context, status=422 if problem else 200)


def _worksheet(request: ReaderRequest, reading_id: UUID, *, to_edit: bool = False) -> Worksheet:
    return Worksheet(request.viewer, get_reading(request.viewer, reading_id, to_edit=to_edit))


def _begin_page(request: ReaderRequest, worksheet: Worksheet, pasted: str = "", problem: str = "") -> HttpResponse:
    context = {"worksheet": worksheet, "pasted": pasted, "problem": problem}
    return render(request, "notes/evidence/summaries/begin.html", context, status=422 if problem else 200)


def _checks(request: ReaderRequest, worksheet: Worksheet) -> HttpResponse:
    summary = queries.summary_of(worksheet) or Summary(reading=worksheet.reading)
    return render(request, "notes/evidence/summaries/_checks.html", _checks_context(worksheet, summary))


def _checks_context(worksheet: Worksheet, summary: Summary) -> dict[str, Any]:
    checked = queries.checked(worksheet, summary)
    document = checked.parsed
    is_plain = any(block.tabbed or (block.part and block.level == BARE) for block in document.all_blocks)
    return {"worksheet": worksheet, "summary": summary, "checked": checked, "is_plain": is_plain, "verdicts": VERDICTS}
