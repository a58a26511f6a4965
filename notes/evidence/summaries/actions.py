import re
from collections.abc import Mapping
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from notes.evidence.critique.parts import Part
from notes.evidence.critique.paste import to_markdown
from notes.evidence.critique.structure import stated_verdict
from notes.evidence.critique.summary import parse
from notes.evidence.critique.template import DEFAULT_TEMPLATE
from notes.evidence.summaries import queries
from notes.evidence.summaries.models import BODY, Summary, SummaryTemplate, TakenPassage
from notes.evidence.summaries.notation import with_symbol
from notes.evidence.summaries.weaving import Addition, as_taken
from notes.passes.method.prompts import VERDICTS
from notes.passes.reading.models import Reading
from notes.passes.reading.signals import reading_changed
from notes.passes.reading.worksheet import Worksheet
from notes.writing.markup.limits import TextTooLong
from notes.writing.texts.actions import Conflict, save_text
from notes.writing.texts.models import Text
from readings.site.refusals import Refused

LONGEST_TEMPLATE = 20_000
MOST_DISMISSED = 1_000
LONGEST_SYMBOL_ROW = 2_000
_VERDICT_HEADING = re.compile(r"^[\W\d_]{0,12}(?:(?:the|my|final|overall) )?(?:verdict|bottom line)", re.I | re.M)


def paste_summary(*, worksheet: Worksheet, pasted: str, seen_version: int = 0) -> None:
    """Put a summary that the reader already has in the place of the text, which stays in the history."""
    if not pasted.strip():
        raise Refused("Paste the summary’s text first.")
    _replace_body(worksheet, _as_markdown(pasted), seen_version)
    _choose_stated_verdict(worksheet.reading, _stored(worksheet.reading))


def add_passages(*, worksheet: Worksheet) -> list[Addition]:
    """Add what the summary lacks of the reader's answers, claims and tables. An emptied one gets its headings again."""
    added = queries.not_in_the_summary(worksheet)
    summary = queries.summary_of(worksheet) or queries.unbegun_summary(worksheet.reading)
    _replace_body(worksheet, queries.with_additions(worksheet, summary, added), queries.version_of(worksheet))
    set_taken(reading=worksheet.reading, passages=as_taken(added))
    return added


@transaction.atomic
def add_symbol(*, worksheet: Worksheet, term: str, meaning: str) -> bool:
    """Give a symbol a row in the notation table, unless it is explained there already. Both are lines."""
    if not term.strip() or not meaning.strip() or len(term + meaning) > LONGEST_SYMBOL_ROW:
        raise Refused(
            f"A row of the notation needs a symbol and a meaning, of {LONGEST_SYMBOL_ROW:,} characters at most."
        )
    summary = _stored(worksheet.reading)
    # Read again under the lock, so that a save which has just arrived is added to.
    if text := Text.objects.select_for_update().filter(scope=worksheet.scope, slot=BODY).first():
        worksheet.texts[BODY] = text
    version = queries.version_of(worksheet)
    drafted = [] if version else queries.not_in_the_summary(worksheet)
    before = queries.with_additions(worksheet, summary, drafted)
    if (body := with_symbol(before, term, meaning)) == before:
        return False
    _replace_body(worksheet, body, version)
    set_taken(reading=worksheet.reading, passages=as_taken(drafted))
    return True


def set_taken(*, reading: Reading, passages: Mapping[str, str]) -> None:
    """These passages, by their slots, are in the summary or are to stay out of it."""
    TakenPassage.objects.bulk_create(
        [TakenPassage(reading=reading, slot=slot, body=body) for slot, body in passages.items()],
        update_conflicts=True,
        unique_fields=["reading", "slot"],
        update_fields=["body"],
    )


def convert_to_markdown(*, worksheet: Worksheet) -> None:
    """Mark the bare headings and rule the tab-separated tables of text that was pasted into the editor."""
    if (body := _as_markdown(worksheet.body(BODY))) != worksheet.body(BODY):
        _replace_body(worksheet, body, queries.version_of(worksheet))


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


def follow_text(*, text: Text) -> None:
    """The first words begin the summary. This runs at every autosave, so it reads the verdict's part alone."""
    if text.body.strip() and not Summary.objects.filter(pk=text.scope_id).exists():
        _stored(Reading.objects.select_related("paper").get(pk=text.scope_id))
    if text.slot == BODY:
        starts = [found.start() for found in _VERDICT_HEADING.finditer(text.body)]
        stated = stated_verdict(parse(text.body[starts[-1] : starts[-1] + 400])) if starts else None
        Summary.objects.filter(pk=text.scope_id).update(stated_verdict=stated or "")


@transaction.atomic
def finish_summary(*, worksheet: Worksheet) -> None:
    reading, summary = worksheet.reading, _stored(worksheet.reading)
    _choose_stated_verdict(reading, summary)
    if not reading.verdict:
        raise Refused("To finish, choose whether the paper is useful to you.")
    if not queries.parsed(worksheet.body(BODY), summary).within(Part.VERDICT):
        raise Refused("To finish, give your reason under the heading “Verdict”.")
    summary.finished_at = summary.finished_at or timezone.now()
    summary.save(update_fields=["finished_at"])


@transaction.atomic
def _choose_stated_verdict(reading: Reading, summary: Summary) -> None:
    """A text that opens its verdict with "Yes", "In part" or "No" stands in only for a choice that was never made."""
    reading.verdict = Reading.objects.select_for_update().values_list("verdict", flat=True).get(pk=reading.pk)
    if not reading.verdict and summary.stated_verdict:
        set_verdict(reading=reading, verdict=summary.stated_verdict)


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


@transaction.atomic
def _stored(reading: Reading) -> Summary:
    summary = Summary.objects.select_for_update().filter(pk=reading.pk)
    if not summary.exists():
        Summary.objects.bulk_create([queries.unbegun_summary(reading)], ignore_conflicts=True)
    return summary.get()


def _as_markdown(text: str) -> str:
    try:
        return to_markdown(text.replace("\0", ""))
    except TextTooLong as error:
        raise Refused(str(error)) from error


def _replace_body(worksheet: Worksheet, body: str, seen: int) -> None:
    outcome = save_text(scope=worksheet.scope, slot=BODY, body=body, by=worksheet.viewer.user, seen_version=seen)
    if isinstance(outcome, Conflict):
        raise Refused("The summary was changed elsewhere just now, so it stays as it is. Its history has both.")
    worksheet.texts[BODY] = outcome.text
