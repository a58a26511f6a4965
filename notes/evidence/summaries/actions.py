import re
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from notes.evidence.critique.parts import Part
from notes.evidence.critique.paste import to_markdown
from notes.evidence.critique.structure import stated_verdict
from notes.evidence.critique.summary import parse
from notes.evidence.critique.template import DEFAULT_TEMPLATE
from notes.evidence.summaries import queries
from notes.evidence.summaries.draft import first_draft
from notes.evidence.summaries.models import BODY, Summary, SummaryTemplate
from notes.passes.method.prompts import VERDICTS
from notes.passes.reading.models import Reading
from notes.passes.reading.signals import reading_changed
from notes.passes.reading.worksheet import Worksheet
from notes.writing.markup.limits import TextTooLong
from notes.writing.texts.actions import Conflict, save_text
from readings.site.refusals import Refused

LONGEST_TEMPLATE = 20_000
MOST_DISMISSED = 1_000
_VERDICT_HEADING = re.compile(r"^[\W\d_]{0,12}(?:(?:the|my|final|overall) )?(?:verdict|bottom line)", re.I | re.M)


def begin_summary(*, worksheet: Worksheet, pasted: str = "") -> Summary:
    """Begin from a summary that the reader already has, or else from the template and their answers."""
    body = _as_markdown(pasted) if pasted.strip() else ""
    if worksheet.body(BODY).strip():
        if body:
            raise Refused("This reading has a summary already. Paste your text into its editor.")
        return Summary.objects.get_or_create(reading=worksheet.reading)[0]
    template = queries.own_template(worksheet.reading.library_id)
    earlier = Summary.objects.filter(reading__reader_id=worksheet.reading.reader_id).exclude(bytes_available=None)
    mine = earlier.order_by("-reading__touched_at").values_list("bytes_available", flat=True).first()
    summary, _ = Summary.objects.update_or_create(
        reading=worksheet.reading,
        defaults={"template": template},
        create_defaults={"template": template, "code_url": worksheet.paper.code_url, "bytes_available": mine},
    )
    _replace_body(worksheet, body or first_draft(worksheet, template or DEFAULT_TEMPLATE))
    return summary


def convert_to_markdown(*, worksheet: Worksheet) -> None:
    """Mark the bare headings and rule the tab-separated tables of text that was pasted into the editor."""
    if (body := _as_markdown(worksheet.body(BODY))) != worksheet.body(BODY):
        _replace_body(worksheet, body)


@transaction.atomic
def set_dismissed(*, reading: Reading, key: str, dismissed: bool) -> None:
    if not re.fullmatch(r"[0-9a-f]{16}", key):
        raise Refused("That is not one of this summary's findings.")
    summary = _stored(reading)
    others = [other for other in summary.dismissed if other != key]
    summary.dismissed = [*others, key][-MOST_DISMISSED:] if dismissed else others
    summary.save(update_fields=["dismissed"])


@transaction.atomic
def set_verdict(*, reading: Reading, verdict: str) -> None:
    """An empty verdict takes it back, which makes a finished summary a draft again."""
    if verdict and verdict not in VERDICTS:
        raise Refused(f"The verdict must be one of {', '.join(VERDICTS)}.")
    reading.verdict = verdict
    reading.save(update_fields=["verdict"])
    if not verdict:
        reopen_summary(reading=reading)
    reading_changed.send(Reading, reading=reading)


def follow_stated_verdict(*, reading_id: UUID, body: str) -> None:
    """Take over a verdict that the text newly states. This runs at every autosave, so it reads that part alone."""
    starts = [found.start() for found in _VERDICT_HEADING.finditer(body)]
    stated = starts and stated_verdict(parse(body[starts[-1] : starts[-1] + 400]))
    if stated and Summary.objects.filter(pk=reading_id).exclude(stated_verdict=stated).update(stated_verdict=stated):
        set_verdict(reading=Reading.objects.get(pk=reading_id), verdict=stated)


@transaction.atomic
def finish_summary(*, worksheet: Worksheet) -> None:
    summary = _stored(worksheet.reading)
    if not queries.parsed(worksheet.body(BODY), summary).within(Part.VERDICT):
        raise Refused("A summary needs its verdict. Under the heading “Verdict”, say if it is useful to you, and why.")
    if not Reading.objects.exclude(verdict="").filter(pk=worksheet.reading.pk).exists():
        raise Refused("A summary needs its verdict. Choose whether the paper is useful to you: yes, in part, or no.")
    summary.finished_at = summary.finished_at or timezone.now()
    summary.save(update_fields=["finished_at"])


def reopen_summary(*, reading: Reading) -> None:
    Summary.objects.filter(pk=reading.pk).update(finished_at=None)


@transaction.atomic
def set_use(*, reading: Reading, **values: object) -> None:
    """Set fields of "What you can use today", by their names on Summary."""
    Summary.objects.filter(pk=_stored(reading).pk).update(**values)


def set_template(*, library_id: UUID, body: str) -> None:
    """An empty body brings the default back. Summaries that are begun stay as they are."""
    if len(body) > LONGEST_TEMPLATE:
        raise Refused(f"This template has {len(body):,} characters, and the limit is {LONGEST_TEMPLATE:,}.")
    body = _as_markdown(body).strip()
    if body in ("", DEFAULT_TEMPLATE.strip()):
        SummaryTemplate.objects.filter(pk=library_id).delete()
    elif Part.VERDICT not in parse(body).headings:
        raise Refused("The template needs the heading “## Verdict”, since no summary can be finished without one.")
    else:
        SummaryTemplate.objects.update_or_create(library_id=library_id, defaults={"body": f"{body}\n"})


def _stored(reading: Reading) -> Summary:
    return Summary.objects.select_for_update().get_or_create(reading=reading)[0]


def _as_markdown(text: str) -> str:
    try:
        return to_markdown(text.replace("\0", ""))
    except TextTooLong as error:
        raise Refused(str(error)) from error


def _replace_body(worksheet: Worksheet, body: str) -> None:
    seen = worksheet.texts[BODY].version if BODY in worksheet.texts else 0
    outcome = save_text(scope=worksheet.scope, slot=BODY, body=body, by=worksheet.viewer.user, seen_version=seen)
    if isinstance(outcome, Conflict):
        raise Refused("The summary was changed elsewhere just now, so it stays as it is. Its history has both.")
    worksheet.texts[BODY] = outcome.text
