from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import escape
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import retarget, trigger_client_event

from notes.evidence.critique.symbols import notation
from notes.evidence.critique.template import DEFAULT_TEMPLATE
from notes.evidence.summaries import actions, offers, queries, typeset
from notes.evidence.summaries.forms import UseForm, read_passages
from notes.evidence.summaries.models import BODY, Summary
from notes.evidence.summaries.showing import Writing, as_read
from notes.passes.reading.queries import get_reading
from notes.passes.reading.worksheet import Worksheet
from notes.writing.markup.lines import in_words
from readings.site.inputs import parse_count
from readings.site.refusals import Refused, is_scripted
from readings.teams.access import ReaderRequest
from readings.teams.models import Role


@require_safe
def read(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    worksheet = _worksheet(request, reading_id)
    summary = queries.summary_of(worksheet)
    if summary is None:
        return redirect("desk:summary", reading_id) if worksheet.editable else redirect(worksheet.reading)
    meanings = notation(queries.parsed(worksheet.body(BODY), summary))
    body = mark_safe(typeset.explain_symbols(as_read(worksheet, summary), meanings))
    context = {"worksheet": worksheet, "summary": summary, "paper": worksheet.paper, "body": body, "meanings": meanings}
    return render(request, "notes/evidence/summaries/read.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def begin(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    """Begins from pasted text. Without any, the desk has a draft ready."""
    worksheet = _worksheet(request, reading_id, to_edit=request.method == "POST")
    if "pasted" not in request.POST:
        return redirect("desk:summary", reading_id)
    seen = parse_count(request.POST.get("version"), 0)
    actions.paste_summary(worksheet=worksheet, pasted=request.POST["pasted"], seen_version=seen)
    return _changed(request, worksheet, "_pasted.html")


@require_safe
def offer(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    return _part(request, _worksheet(request, reading_id, to_edit=True), "_offer.html")


@require_safe
def embeds(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    return _part(request, _worksheet(request, reading_id, to_edit=True), "_embeds.html")


@require_safe
def preview(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    return HttpResponse(Writing(_worksheet(request, reading_id, to_edit=True)).preview())


@require_POST
def add(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    worksheet = _worksheet(request, reading_id, to_edit=True)
    added = actions.add_passages(worksheet=worksheet)
    response = _changed(request, worksheet, "_offer.html")
    return trigger_client_event(response, "toast", {"value": offers.where(added)}) if added else response


@require_POST
def add_symbol(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    worksheet = _worksheet(request, reading_id, to_edit=True)
    term = request.POST.get("term", "")
    is_new = actions.add_symbol(worksheet=worksheet, term=term, meaning=request.POST.get("meaning", ""))
    said = f"{in_words(term)} is {'now' if is_new else 'already'} in your summary’s Notation."
    response = trigger_client_event(HttpResponse(status=204), "toast", {"value": said})
    return trigger_client_event(trigger_client_event(response, "summary:offer-changed"), "summary:changed")


@require_POST
def taken(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    reading = get_reading(request.viewer, reading_id, to_edit=True)
    actions.set_taken(reading=reading, passages=read_passages(request.POST.get("passages", "")))
    return trigger_client_event(HttpResponse(status=204), "summary:offer-changed")


@require_POST
def convert(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    worksheet = _worksheet(request, reading_id, to_edit=True)
    actions.convert_to_markdown(worksheet=worksheet)
    return _changed(request, worksheet, "_offer.html")


@require_safe
def checks(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    return _part(request, _worksheet(request, reading_id, to_edit=True), "_checks.html")


@require_POST
def dismiss(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    worksheet = _worksheet(request, reading_id, to_edit=True)
    key = request.POST.get("dismiss") or request.POST.get("restore", "")
    actions.set_dismissed(reading=worksheet.reading, key=key, dismissed="dismiss" in request.POST)
    return _part(request, worksheet, "_checks.html")


@require_POST
def verdict(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    worksheet = _worksheet(request, reading_id, to_edit=True)
    actions.set_verdict(reading=worksheet.reading, verdict=request.POST.get("verdict", ""))
    return _part(request, worksheet, "_disagreement.html")


@require_POST
def use(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    """Saves the fields that are right, and says what is wrong with the others."""
    worksheet = _worksheet(request, reading_id, to_edit=True)
    form = UseForm(request.POST, instance=Writing(worksheet).summary)
    form.is_valid()
    actions.set_use(reading=worksheet.reading, **form.cleaned_data)
    response = render(
        request, "notes/evidence/summaries/_fit.html", {"form": form, "summary": Summary.objects.get(pk=reading_id)}
    )
    return trigger_client_event(response, "summary:changed")


@require_POST
def finish(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    """The verdict comes along, since the click that chose it may still be on its way."""
    worksheet = _worksheet(request, reading_id, to_edit=True)
    if (chosen := request.POST.get("verdict")) and chosen != worksheet.reading.verdict:
        actions.set_verdict(reading=worksheet.reading, verdict=chosen)
    try:
        actions.finish_summary(worksheet=worksheet)
    except Refused as refusal:
        if not request.htmx:
            raise
        # Said in the bar, since a toast would cover the choices that it asks for.
        return retarget(HttpResponse(escape(refusal)), "#summary-unfinished")
    return _changed(request, worksheet, "_decision.html", "summary:offer-changed")


@require_POST
def reopen(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    worksheet = _worksheet(request, reading_id, to_edit=True)
    actions.reopen_summary(reading=worksheet.reading)
    return _changed(request, worksheet, "_decision.html", "summary:offer-changed")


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


def _part(request: ReaderRequest, worksheet: Worksheet, name: str) -> HttpResponse:
    shown = parse_count(request.POST.get("version", request.GET.get("version")), 0)
    context = {"worksheet": worksheet, "writing": Writing(worksheet, shown_version=shown)}
    return render(request, f"notes/evidence/summaries/{name}", context)


def _changed(request: ReaderRequest, worksheet: Worksheet, name: str, event: str = "summary:changed") -> HttpResponse:
    if not is_scripted(request):
        return redirect("desk:summary", worksheet.reading.pk)
    return trigger_client_event(_part(request, worksheet, name), event, after="swap")
