"""A reading or note as a flat list of parts: what is reviewed, commented on and kept in a snapshot."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import capfirst
from django.utils.timezone import localdate

from notes.evidence.plans.outline import plan_parts
from notes.evidence.plans.plan import Plan
from notes.evidence.results.display import table_html
from notes.evidence.results.export import as_markdown
from notes.evidence.results.models import ResultsTable
from notes.evidence.results.queries import tables_of
from notes.evidence.summaries.models import ADAPTATION, BODY
from notes.evidence.summaries.queries import summary_of
from notes.passes.checklists.queries import picked_checklists
from notes.passes.highlights.models import Highlight
from notes.passes.highlights.queries import highlights_of
from notes.passes.method.passes import GOALS, PASSES
from notes.passes.method.prompts import PROMPTS
from notes.passes.reading.models import SCRATCHPAD, Reading
from notes.passes.reading.worksheet import Worksheet
from notes.writing import markup
from notes.writing.texts import excerpts
from notes.writing.texts.filling import fill
from notes.writing.texts.folio import Folio
from notes.writing.texts.slots import describe
from notes.writing.texts.templatetags.texts import prose
from readings.teams.access import Viewer
from readings.teams.models import Scope

# A table in Markdown is padded to its widest cell, so one longer number would change every row.
_PADDING = re.compile(r"(?<= ) +|(?<=---)-+")
KEY_EQUATIONS = "Key equations"
PASS_TITLES = {number: f"Pass {number}: {rules.name}" for number, rules in PASSES.items()}


@dataclass(frozen=True)
class Part:
    """Where it has a text, its key is that text's slot."""

    key: str
    section: str
    label: str
    choice: str = ""
    facts: str = ""
    url: str = ""
    # It is shown as a table, and compared by its facts.
    table: ResultsTable | None = None
    # Facts that are Markdown, and stand before and after the text.
    around: tuple[str, str] = ("", "")
    highlight: Highlight | None = None
    # A key equation whose TeX is not known is shown as its page prints it.
    pictured: Highlight | None = None
    # What an export adds to the facts. A review does without, so that no verdict hangs on a page or a clock.
    page: int | None = None
    aside: str = ""

    def content(self, folio: Folio) -> str:
        facts = (_PADDING.sub("", each) for each in (self.facts, *self.around))
        return "\n".join(filter(None, [self.choice, *facts, folio.body(self.key).strip()]))

    def html(self, folio: Folio) -> SafeString:
        if self.table:
            return table_html(self.table)
        if self.pictured:
            picture = reverse("highlights:picture", args=[self.pictured.pk])
            form = '<figure class="kept-equation"><img src="{}" width="{}" alt="{}"></figure>'
            return format_html(form, picture, self.pictured.picture_width, self.facts)
        pieces = [
            ('<span class="chip accent">{}</span>', self.choice),
            ('<p class="part-facts">{}</p>', self._facts_html(folio)),
            ('<div class="prose">{}</div>', _rendered(self.around[0])),
            ("{}", prose(folio, self.key)),
            ('<div class="prose">{}</div>', _rendered(self.around[1])),
        ]
        return mark_safe("\n".join(format_html(form, piece) for form, piece in pieces if piece))

    def _facts_html(self, folio: Folio) -> str:
        """A claim in the reader's own words is Markdown. Its links mean what they do among the contributions.

        A quotation is shown with its formulas, and compared by its printed words.
        """
        marked = self.highlight
        if not (marked and (marked.own_words or marked.typeset)):
            return self.facts
        markdown = marked.markdown if marked.own_words or marked.is_display else f"“{marked.markdown}”"
        html = re.sub(r"</?p>", "", excerpts.rendered(markdown).html)
        [claim] = fill(folio.viewer, [(html, folio.meanings(PROMPTS["contributions"].slot))])
        rest = self.facts.removeprefix(_words(marked))
        return format_html('<span data-module="prose">{}</span>{}', claim, rest)


@dataclass(frozen=True)
class Cell:
    label: str
    text: str
    # As the table is set now.
    anchor: str


def part_key(anchor: str) -> str:
    """A cell belongs to its table's part."""
    return f"table.{anchor.split('.')[1]}" if anchor.startswith("cell.") else anchor


def find_cell(parts: Mapping[str, Part], anchor: str) -> Cell | None:
    part = parts.get(part_key(anchor))
    if part is None or part.table is None or anchor.count(".") != 3:
        return None
    grid = part.table.grid
    if not (crossing := grid.crossing(*anchor.split(".")[2:])):
        return None
    row, column = crossing
    label = f"{grid.labels[row.id]} · {column.title}"
    return Cell(label, grid.holding(row, column).text, f"cell.{part.table.pk}.{row.id}.{column.id}")


def open_folio(viewer: Viewer, scope: Scope) -> Folio:
    if scope.kind != Scope.Kind.READING:
        return Folio(viewer, scope)
    reading = Reading.objects.select_related("paper", "key_exhibit").get(pk=scope.pk)
    reading.scope = scope
    return Worksheet(viewer, reading)


def parts_of(folio: Folio) -> list[Part]:
    """All parts that say anything, in reading order. A passage that is only marked says nothing to review."""
    parts = _reading_parts(folio) if isinstance(folio, Worksheet) else _note_parts(folio)
    return [part for part in parts if part.content(folio) and not _is_only_marked(part, folio)]


def parts_to_export(worksheet: Worksheet) -> list[Part]:
    """With the scratchpad, which a review leaves out so that a jotting undoes no approval.

    Without the key equations, which an export writes in its own way.
    """
    everything = [*_reading_parts(worksheet), Part(SCRATCHPAD, "Notes", "Notes")]
    parts = (part for part in everything if (part.content(worksheet) or part.aside) and part.section != KEY_EQUATIONS)
    return [part for part in parts if not (part.highlight and part.highlight.removed_kind)]


def _is_only_marked(part: Part, folio: Folio) -> bool:
    return bool(part.highlight and part.highlight.kind == "highlight" and not folio.body(part.key).strip())


@lru_cache(maxsize=256)
def _rendered(markdown: str) -> SafeString:
    return mark_safe(markup.render_within_deadline(markdown).html if markdown else "")


def _reading_parts(worksheet: Worksheet) -> Iterator[Part]:
    reading = worksheet.reading
    yield Part("goal", PASS_TITLES[1], "Goal", f"To {GOALS[reading.goal].label}")
    yield from _answers(worksheet, 1)
    if reading.key_exhibit:
        yield Part("key_exhibit", PASS_TITLES[1], "Key figure or table", reading.key_exhibit.name)
    yield from _answers(worksheet, 2)
    yield from _checklists(reading)
    yield from _tables(reading)
    yield from _highlights(worksheet)
    yield from _answers(worksheet, 3)
    for step in plan_parts(Plan(worksheet)):
        around = (step.before, step.after)
        yield Part(step.key, "Implementation plan", step.label, url=step.url, around=around, page=step.page)
    yield from _summary(worksheet)


def _answers(worksheet: Worksheet, number: int) -> Iterator[Part]:
    for prompt in PROMPTS.values():
        if prompt.pass_number == number:
            choice = prompt.choices.get(worksheet.choices.get(prompt.key, ""), "")
            yield Part(prompt.slot, PASS_TITLES[number], prompt.label, choice)
    record = worksheet.passes[number]
    if record.finished_at and record.outcome:
        yield Part(f"decision.{number}", PASS_TITLES[number], f"Decision after pass {number}", record.outcome.label)
    spent = [f"{record.minutes} min"] if record.minutes else []
    spent += [f"finished on {localdate(record.finished_at)}"] if record.finished_at else []
    yield Part(f"time.{number}", PASS_TITLES[number], "Time", aside=capfirst(", ".join(spent) + ".") if spent else "")


def _checklists(reading: Reading) -> Iterator[Part]:
    for checklist in picked_checklists(reading):
        name, url = checklist.exhibit.name, f"{reading.desk_url(2)}#exhibit={checklist.exhibit_id}"
        for question, slot, _, rating in checklist.rows:
            yield Part(slot, "Checklists", f"{name}: {question.label}", rating, url=url, page=checklist.exhibit.page)


def _tables(reading: Reading) -> Iterator[Part]:
    for table in tables_of(reading):
        facts, url = as_markdown(table), table.get_absolute_url()
        yield Part(f"table.{table.pk}", "Results", table.name, facts=facts, url=url, table=table)


def _highlights(worksheet: Worksheet) -> Iterator[Part]:
    highlights = highlights_of(worksheet.reading)
    for highlight in highlights:
        if highlight.kind == "quote" and not worksheet.body(highlight.slot).strip():
            continue
        facts = [_words(highlight)]
        facts += [f"Shown by {highlight.support.name}."] if highlight.support else []
        facts += [f"{highlight.get_stance_display()}."] if highlight.stance else []
        label = "Claim" if highlight.is_claim else "Marked passage"
        kind, url = highlight.get_kind_display(), "" if highlight.own_words else highlight.get_absolute_url()
        yield Part(highlight.slot, "Claims and doubts", label, kind, " ".join(facts), url, highlight=highlight)
    yield from (_key_equation(each) for each in highlights if each.starred)


def _words(highlight: Highlight) -> str:
    return highlight.words if highlight.own_words or highlight.area else f"“{highlight.quote}”"


def _key_equation(starred: Highlight) -> Part:
    label = starred.words if starred.equation else f"A formula on page {starred.page}"
    part = Part(f"equation.{starred.pk}", KEY_EQUATIONS, label, url=starred.get_absolute_url())
    if starred.tex:
        return replace(part, around=(f"$$\n{starred.tex}\n$$", ""))
    return replace(part, facts=label, pictured=starred if starred.file_id else None)


def _summary(worksheet: Worksheet) -> Iterator[Part]:
    if summary := summary_of(worksheet):
        yield Part(BODY, "Summary", "Summary", url=summary.get_absolute_url())
        code = "There is no code." if summary.no_code else summary.code_url
        facts = " ".join(filter(None, [code, summary.fit]))
        yield Part(ADAPTATION, "Summary", "To use it today", facts=facts, aside=summary.estimate)
    yield Part("verdict", "Summary", "Useful to me", worksheet.reading.get_verdict_display())


def _note_parts(folio: Folio) -> Iterator[Part]:
    for slot in sorted(folio.texts):
        if described := describe(folio.scope, slot):
            yield Part(slot, "", described.label)
