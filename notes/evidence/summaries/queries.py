from dataclasses import dataclass
from uuid import UUID

from notes.evidence.critique import summary as critique
from notes.evidence.critique.checks import check
from notes.evidence.critique.findings import Finding, Rule
from notes.evidence.critique.parts import Part
from notes.evidence.critique.template import DEFAULT_TEMPLATE
from notes.evidence.summaries.embedded import embedded_tables
from notes.evidence.summaries.models import ADAPTATION, BODY, Summary, SummaryTemplate
from notes.evidence.summaries.outline import headings_only
from notes.evidence.summaries.passages import passages_of
from notes.evidence.summaries.weaving import Addition, additions, weave
from notes.passes.reading.models import Reading
from notes.passes.reading.worksheet import Worksheet


@dataclass(frozen=True)
class Checked:
    parsed: critique.Summary
    open: list[Finding]
    dismissed: list[Finding]


def summary_of(worksheet: Worksheet) -> Summary | None:
    """None until the summary is begun. A text that arrived by itself, as through the API, counts as a beginning."""
    summary = Summary.objects.filter(pk=worksheet.reading.pk).first()
    if summary is None and not worksheet.body(BODY).strip():
        return None
    summary = summary or Summary()
    summary.reading = worksheet.reading
    return summary


def unbegun_summary(reading: Reading) -> Summary:
    """What a summary starts with. It is stored only when its reader writes something."""
    earlier = Summary.objects.filter(reading__reader_id=reading.reader_id).exclude(bytes_available=None)
    return Summary(
        reading=reading,
        template=own_template(reading.library_id),
        code_url=reading.paper.code_url,
        bytes_available=earlier.order_by("-reading__touched_at").values_list("bytes_available", flat=True).first(),
    )


def version_of(worksheet: Worksheet) -> int:
    """0 until the reader has written in the summary."""
    return worksheet.texts[BODY].version if BODY in worksheet.texts else 0


def not_in_the_summary(worksheet: Worksheet) -> list[Addition]:
    """Until the reader has written in it, that is everything."""
    passages = passages_of(worksheet)
    if not version_of(worksheet):
        return additions(passages)
    taken = dict(worksheet.reading.taken_passages.values_list("slot", "body"))
    versions = worksheet.texts[BODY].revisions.filter(conflicting=False).order_by("saved_at")
    return additions(passages, worksheet.body(BODY), taken, versions.values_list("body", flat=True).first() or "")


def with_additions(worksheet: Worksheet, summary: Summary, added: list[Addition]) -> str:
    body = worksheet.body(BODY)
    return weave(body if body.strip() else headings_only(summary.template or DEFAULT_TEMPLATE), added)


def own_template(library_id: UUID) -> str:
    """The library's template; empty while it uses the default."""
    return SummaryTemplate.objects.filter(pk=library_id).values_list("body", flat=True).first() or ""


def parsed(body: str, summary: Summary) -> critique.Summary:
    return critique.parse(body, summary.template or DEFAULT_TEMPLATE)


def has_use_fields(worksheet: Worksheet, summary: Summary) -> bool:
    return bool(summary.code_url or summary.no_code or summary.memory_needed or worksheet.body(ADAPTATION).strip())


def checked(worksheet: Worksheet, summary: Summary) -> Checked:
    document = parsed(worksheet.body(BODY), summary)
    embedded = embedded_tables(worksheet.viewer, document)
    findings = check(document, paper_abstract=worksheet.paper.abstract, embedded=embedded)
    if has_use_fields(worksheet, summary):
        findings = [each for each in findings if (each.rule, each.subject) != (Rule.EMPTY_SECTION, Part.USE.name)]
    aside = {each.key for each in findings if each.dismissable} & set(summary.dismissed)
    return Checked(
        document, [each for each in findings if each.key not in aside], [each for each in findings if each.key in aside]
    )


def current_findings(worksheet: Worksheet) -> Checked | None:
    """What the checks say of a reading's summary now, and what its writer dismissed. None without a summary."""
    summary = summary_of(worksheet)
    return checked(worksheet, summary) if summary else None
