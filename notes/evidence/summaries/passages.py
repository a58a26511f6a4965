"""What a reader has written or marked in the passes, each as a passage for one part of the summary.

Every word is the reader's or the paper's, but for the labels of the questions and choices.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from notes.evidence.critique.parts import Part
from notes.evidence.results.queries import tables_of
from notes.evidence.summaries.signals import context_asked
from notes.evidence.summaries.weaving import Noun, Passage
from notes.passes.checklists.queries import picked_checklists
from notes.passes.highlights.models import Highlight, Kind
from notes.passes.highlights.places import as_plain_markdown, letters
from notes.passes.highlights.queries import LIST_MARKER, in_page_order, in_reading_order, key_equations_of
from notes.passes.method.prompts import PROMPTS
from notes.passes.reading.models import Reading
from notes.passes.reading.worksheet import Worksheet
from notes.writing.markup.rewriting import without_macros
from notes.writing.markup.scanner import segments
from readings.papers.models import Exhibit

CLAIM = Noun("claim", "claims")
TABLE = Noun("table", "tables")
EQUATION = Noun("key equation", "key equations")
EVIDENCE = Noun("note on the evidence", "notes on the evidence")
MARKED: dict[str, tuple[Part, Noun]] = {
    Kind.MEASURED: (Part.RESULTS, CLAIM),
    Kind.BELIEVED: (Part.IDEA, CLAIM),
    Kind.SPECULATED: (Part.LIMITATIONS, CLAIM),
    Kind.LIMITATION: (Part.LIMITATIONS, Noun("marked limitation", "marked limitations")),
    Kind.DOUBT: (Part.LIMITATIONS, Noun("marked doubt", "marked doubts")),
}
# Nothing goes under "Verdict", which the reader writes last and for its own sake.
ANSWERS = {
    "sentence": (Part.ABSTRACT, Noun("your sentence")),
    "clarity": (Part.ABSTRACT, Noun("your answer on clarity")),
    "category": (Part.PROBLEM, Noun("the category")),
    "context": (Part.PROBLEM, Noun("the context")),
    "contributions": (Part.IDEA, Noun("the contributions", is_many=True)),
    "argument": (Part.RESULTS, Noun("the main argument")),
    "correctness": (Part.LIMITATIONS, Noun("your answer on correctness")),
    "limitations": (Part.LIMITATIONS, Noun("the limitations", is_many=True)),
    "doubts": (Part.LIMITATIONS, Noun("your doubts", is_many=True)),
    "assumptions": (Part.LIMITATIONS, Noun("the hidden assumptions", is_many=True)),
}
ADAPTATION_STEP = "plan.adaptation"

_HIGH_HEADING = re.compile(r"^#{1,2}(?= )", re.M)


@dataclass(frozen=True)
class Embeddable:
    name: str
    hint: str
    markdown: str


def embeddable(worksheet: Worksheet) -> list[Embeddable]:
    tables = [
        Embeddable(table.name, "Your table of its numbers", table.embed) for table in tables_of(worksheet.reading)
    ]
    exhibits = in_page_order(worksheet.paper.exhibits.filter(hidden=False).defer("mentions"))
    return tables + [Embeddable(each.name, each.caption, _embed(each)) for each in exhibits if each.image_url]


def passages_of(worksheet: Worksheet) -> Iterator[Passage]:
    """In the order in which they stand within a part."""
    wanted = worksheet.reading.highlights.filter(kind__in=MARKED).exclude(kind=Kind.DOUBT, settled=True)
    marked = in_reading_order(wanted.select_related("support"))
    # A line of "Contributions" that was made a claim stands once, with its kind beside it.
    lines = {_line_key(line) for line in _prose(worksheet, PROMPTS["contributions"].slot).splitlines()}
    promoted = {key: each for each in marked if each.own_words and (key := letters(each.quote)) and key in lines}
    yield from _answers(worksheet, promoted)
    yield from _exhibits(worksheet)
    yield from (_equation(worksheet, each) for each in key_equations_of(worksheet.reading) if each.tex)
    yield from _checklist_notes(worksheet)
    yield from (_marked(worksheet, each) for each in marked if each not in promoted.values())
    if prose := _prose(worksheet, ADAPTATION_STEP):
        yield Passage(ADAPTATION_STEP, Part.USE, Noun("your plan to adapt it"), prose, prose)


def _answers(worksheet: Worksheet, promoted: dict[str, Highlight]) -> Iterator[Passage]:
    for key, (part, noun) in ANSWERS.items():
        slot = PROMPTS[key].slot
        prose = shown = _prose(worksheet, slot)
        if key == "contributions":
            shown = "\n".join(_with_kind(worksheet, line, promoted) for line in prose.split("\n"))
        if markdown := _led(_lead(worksheet, key, has_prose=bool(prose)), shown):
            yield Passage(slot, part, noun, markdown, prose)
    picked = [name for _, names in context_asked.send(Reading, reading=worksheet.reading) for name in names or ()]
    if listed := "\n".join(f"- {as_plain_markdown(name)}" for name in picked):
        noun = Noun("the papers that it stands on", is_many=True)
        yield Passage("picks.context", Part.PROBLEM, noun, f"**It stands on:**\n{listed}", listed)


def _lead(worksheet: Worksheet, key: str, *, has_prose: bool) -> str:
    prompt, chosen = PROMPTS[key], worksheet.choices.get(key, "")
    if key == "limitations":
        return "The authors admit no limitations." if chosen == "unadmitted" else ""
    if choice := prompt.choices.get(chosen):
        label = "Sound assumptions" if key == "correctness" else prompt.label
        return f"**{label}:** {choice.lower()}."
    return f"**{prompt.label}:**" if has_prose and (prompt.choices or key == "doubts") else ""


def _exhibits(worksheet: Worksheet) -> Iterator[Passage]:
    tables, key = tables_of(worksheet.reading), worksheet.reading.key_exhibit
    for table in tables:
        yield Passage(f"results.{table.pk}", Part.RESULTS, TABLE, table.embed, mark=str(table.pk))
    if key and key.image_url and key.pk not in {table.exhibit_id for table in tables}:
        part = Part.RESULTS if key.kind == Exhibit.Kind.TABLE else Part.IDEA
        yield Passage(f"exhibit.{key.pk}", part, Noun(key.name), _embed(key), mark=str(key.pk))


def _equation(worksheet: Worksheet, starred: Highlight) -> Passage:
    """As the pane's `quotationOf` writes one."""
    authors = as_plain_markdown(worksheet.paper.cited_as)
    number = as_plain_markdown(starred.equation)
    name = number and (f"{authors}, their Eq. {number}, " if authors else f"Eq. {number} of the paper, ")
    markdown = f"$$\n{starred.tex}\n$$\n\n({name}[p. {starred.page}]({starred.get_absolute_url()}))"
    return Passage(f"equation.{starred.pk}", Part.IDEA, EQUATION, markdown, mark=str(starred.pk))


def _checklist_notes(worksheet: Worksheet) -> Iterator[Passage]:
    for checklist in picked_checklists(worksheet.reading):
        for question, slot, _, rating in checklist.rows:
            if prose := _prose(worksheet, slot):
                lead = f"**{as_plain_markdown(checklist.exhibit.name)}. {question.label}**"
                yield Passage(slot, Part.RESULTS, EVIDENCE, _led(f"{lead} {rating}." if rating else lead, prose), prose)


def _marked(worksheet: Worksheet, highlight: Highlight) -> Passage:
    words = " ".join(highlight.markdown.split())
    place = f"[{f'p. {highlight.page}' if highlight.page else 'in the paper'}]({highlight.get_absolute_url()})"
    lead = f"**{_kind(highlight)}:**"
    said = (
        f"{lead} {words}" if highlight.own_words else f"> {lead} {words if highlight.area else f'“{words}”'} ({place})"
    )
    markdown = f"{said}\n\n{_remarks(worksheet, highlight)}".strip()
    return Passage(highlight.slot, *MARKED[highlight.kind], markdown, mark=str(highlight.pk))


def _with_kind(worksheet: Worksheet, line: str, promoted: dict[str, Highlight]) -> str:
    if claim := promoted.get(_line_key(line)):
        return f"{line.rstrip()} **{_kind(claim)}.** {' '.join(_remarks(worksheet, claim).split())}".rstrip()
    return line


def _kind(highlight: Highlight) -> str:
    if not highlight.is_claim:
        return "Doubt" if highlight.kind == Kind.DOUBT else "Limitation"
    support = f" ({as_plain_markdown(highlight.support.name)})" if highlight.support else ""
    return f"{highlight.kind.capitalize()} claim{support}"


def _remarks(worksheet: Worksheet, highlight: Highlight) -> str:
    stance = f"{highlight.get_stance_display()}." if highlight.is_claim and highlight.stance else ""
    return _led(stance, _prose(worksheet, highlight.slot))


def _line_key(line: str) -> str:
    return letters(LIST_MARKER.sub("", line))


def _led(lead: str, prose: str) -> str:
    """A list, a table or a formula needs a paragraph of its own."""
    opens_a_block = LIST_MARKER.match(prose) or prose.startswith((">", "#", "|", "$$", "\\[", "```", "~~~", "!["))
    return ("\n\n" if opens_a_block else " ").join(filter(None, [lead, prose]))


def _prose(worksheet: Worksheet, slot: str) -> str:
    """An answer's own headings become subheadings, so that none ends its part. Its macros stay its own."""
    body = without_macros(worksheet.body(slot)).strip()
    if "#" not in body:
        return body
    prose = [range(span.start, span.end) for span in segments(body) if span.kind == "prose"]
    return _HIGH_HEADING.sub(lambda found: "###" if any(found.start() in span for span in prose) else found[0], body)


def _embed(exhibit: Exhibit) -> str:
    return f"![[exhibit:{exhibit.pk}]]"
