"""The first draft of a summary: the template, filled with what the reader already wrote, and with nothing else."""

from collections.abc import Iterator
from dataclasses import dataclass

from notes.evidence.critique.blocks import BARE, Kind
from notes.evidence.critique.parts import Part
from notes.evidence.critique.summary import parse
from notes.evidence.results.queries import tables_of
from notes.passes.checklists.queries import picked_checklists
from notes.passes.highlights import models as highlights
from notes.passes.highlights.places import as_plain_markdown
from notes.passes.highlights.queries import highlights_of, in_page_order
from notes.passes.method.prompts import PROMPTS
from notes.passes.reading.worksheet import Worksheet
from readings.papers.models import Exhibit


@dataclass(frozen=True)
class Embeddable:
    name: str
    hint: str
    markdown: str


def first_draft(worksheet: Worksheet, template: str) -> str:
    """The template's prompts stay, to write by. The checks and the page leave them out."""
    document, lines = parse(template, template), template.split("\n")
    headings = [block for block in document.all_blocks if block.kind is Kind.HEADING]
    written = _written(worksheet)
    for part, heading in sorted(document.headings.items(), key=lambda entry: -entry[1].line):
        if passages := [passage.strip() for passage in written.get(part, ()) if passage.strip()]:
            later = (each for each in headings if each.line > heading.line and (each.part or each.level < BARE))
            end = next((each.line - 1 for each in later), len(lines))
            gap = [""] if lines[end - 1].strip() else []
            lines[end:end] = [*gap, "\n\n".join(passages), ""]
    return "\n".join(lines)


def embeddable(worksheet: Worksheet) -> list[Embeddable]:
    tables = [Embeddable(table.name, "as data", table.embed) for table in tables_of(worksheet.reading)]
    exhibits = in_page_order(worksheet.paper.exhibits.filter(hidden=False).defer("mentions"))
    return tables + [Embeddable(each.name, each.caption, _embed(each)) for each in exhibits if each.image_url]


def _written(worksheet: Worksheet) -> dict[Part, list[str]]:
    def answers(*keys: str) -> list[str]:
        return [worksheet.body(PROMPTS[key].slot) for key in keys]

    tables, key = tables_of(worksheet.reading), worksheet.reading.key_exhibit
    shown = [_embed(key)] if key and key.image_url and key.pk not in {table.exhibit_id for table in tables} else []
    is_result = key is not None and key.kind == Exhibit.Kind.TABLE
    marked = highlights_of(worksheet.reading)
    admitted = [each for each in marked if each.kind == highlights.Kind.LIMITATION]
    doubted = [each for each in marked if each.kind == highlights.Kind.DOUBT and not each.settled]
    return {
        Part.ABSTRACT: answers("sentence"),
        Part.PROBLEM: answers("context"),
        Part.IDEA: answers("contributions") + ([] if is_result else shown),
        Part.RESULTS: [
            *answers("argument"),
            *(table.embed for table in tables),
            *(shown if is_result else []),
            *_checklist_notes(worksheet),
        ],
        Part.LIMITATIONS: [
            "The authors admit no limitations." if worksheet.choices.get("limitations") == "unadmitted" else "",
            *answers("limitations"),
            *(_quoted(worksheet, each) for each in admitted),
            *answers("doubts"),
            *(_quoted(worksheet, each) for each in doubted),
            *answers("assumptions"),
        ],
        Part.USE: [worksheet.body("plan.adaptation")],
    }


def _checklist_notes(worksheet: Worksheet) -> Iterator[str]:
    for checklist in picked_checklists(worksheet.reading):
        for question, slot, _, _ in checklist.rows:
            if body := worksheet.body(slot).strip():
                yield f"**{as_plain_markdown(checklist.exhibit.name)}. {question.label}**\n{body}"


def _quoted(worksheet: Worksheet, highlight: highlights.Highlight) -> str:
    place = f"[{f'p. {highlight.page}' if highlight.page else 'place'}]({highlight.get_absolute_url()})"
    words = as_plain_markdown(" ".join(highlight.words.split()))
    return f"> {words} ({place})\n\n{worksheet.body(highlight.slot)}"


def _embed(exhibit: Exhibit) -> str:
    return f"![[exhibit:{exhibit.pk}]]"
