"""A whole reading as Markdown, under headings of levels 2 and 3."""

import re
from itertools import groupby

from notes.evidence.plans.models import Hyperparameter
from notes.evidence.plans.outline import with_page
from notes.evidence.results.export import in_full
from notes.exchange.exports.portable import Porter
from notes.exchange.exports.prose import as_words
from notes.library.references.models import Pick
from notes.passes.highlights.models import Highlight, Kind
from notes.passes.highlights.places import as_plain_markdown
from notes.passes.highlights.queries import key_equations_of
from notes.passes.method.prompts import PROMPTS
from notes.passes.reading.worksheet import Worksheet
from notes.team.reviews.parts import Part, parts_to_export
from notes.writing import markup
from notes.writing.markup.blocks import HEADING_MARKS
from notes.writing.texts import excerpts

HIGHLIGHTS = "Highlights, claims and doubts"


def reading_markdown(worksheet: Worksheet, porter: Porter) -> str:
    picks: dict[str, list[str]] = {}
    for pick in worksheet.reading.picks.select_related("work__paper").order_by("picked_at"):
        picks.setdefault(PROMPTS[pick.prompt].label, []).append(f"- {_picked(pick, porter)}")
    blocks = []
    for section, parts in groupby(
        parts_to_export(worksheet), lambda part: HIGHLIGHTS if part.highlight else part.section
    ):
        blocks.append(f"## {section}")
        for part in parts:
            blocks += _part(part, worksheet, porter)
            blocks.append("\n".join(picks.pop(part.label, [])))
    if starred := key_equations_of(worksheet.reading):
        blocks += ["## Key equations", *(_quotation(each, worksheet, porter) for each in starred)]
    connections = [f"### {label}\n\n" + "\n".join(lines) for label, lines in picks.items()] + _connections(
        worksheet, porter
    )
    return "\n\n".join(filter(None, [*blocks, *(["## Connections", *connections] if connections else [])]))


def _part(part: Part, worksheet: Worksheet, porter: Porter) -> list[str]:
    if part.table:
        return [in_full(part.table).strip()]
    if part.highlight:
        return _highlight(part.highlight, worksheet, porter)
    label, before = as_plain_markdown(part.label), part.around[0]
    label, before = (label, with_page(before, part.page)) if before else (with_page(label, part.page), before)
    heading = f"### {label}" if part.label != part.section else ""
    if part.key == "key_exhibit" and worksheet.reading.key_exhibit:
        return [heading, porter.exhibit(worksheet.reading.key_exhibit)]
    choice = f"**{as_plain_markdown(part.choice)}**" if part.choice else ""
    text = (
        _passages(worksheet)
        if part.key == "plan.hyperparameters"
        else _demoted(porter.text(part.key), 2 if heading else 1)
    )
    return [heading, choice, as_plain_markdown(f"{part.aside} {part.facts}".strip()), before, text, part.around[1]]


def _passages(worksheet: Worksheet) -> str:
    """Where the paper gives each hyperparameter."""
    rows = Hyperparameter.objects.filter(reading=worksheet.reading, removed=False).select_related("place")
    return "\n".join(
        f"- {as_plain_markdown(row.label)}: " + with_page(f"“{as_plain_markdown(row.place.quote)}”", row.place.page)
        for row in rows.order_by("position")
        if row.place and row.place.quote
    )


def _quotation(highlight: Highlight, worksheet: Worksheet, porter: Porter) -> str:
    page = f"p. {highlight.page}" if highlight.page else ""
    if page and highlight.file_id not in (None, worksheet.paper.file_id):
        page += " of another version"
    if highlight.own_words:
        [words] = excerpts.in_words(worksheet.viewer, [highlight.line], tex=True)
        quoted = f"{as_words(words)} (in my words)"
    elif highlight.is_display:
        shown = f"$$\n{highlight.tex}\n$$" if highlight.tex else _area(highlight, porter)
        name = as_plain_markdown(highlight.words) if highlight.equation else "A formula"
        return f"{shown}\n\n{name} ({page})"
    elif highlight.area:
        quoted = f"{_area(highlight, porter)}\n>\n> A marked area ({page})"
    else:
        quoted = f"“{highlight.markdown}”" + (f" ({page})" if page else "")
    return f"> {quoted}"


def _highlight(highlight: Highlight, worksheet: Worksheet, porter: Porter) -> list[str]:
    support = highlight.support
    facts = [
        "" if highlight.kind in (Kind.HIGHLIGHT, Kind.QUOTE) else f"**{highlight.get_kind_display()}.**",
        f"Shown by {with_page(as_plain_markdown(support.name), support.page)}." if support else "",
        f"{highlight.get_stance_display()}." if highlight.stance else "",
        "To check myself." if highlight.to_check and not highlight.settled else "",
        ("Checked." if highlight.to_check else "Settled.") if highlight.settled and highlight.can_be_settled else "",
    ]
    return [
        _quotation(highlight, worksheet, porter),
        " ".join(filter(None, facts)),
        _demoted(porter.text(highlight.slot), 1),
    ]


def _area(highlight: Highlight, porter: Porter) -> str:
    """Its picture, or else the words in it."""
    picture = porter.crop(highlight.crop, f"area-{highlight.pk.hex[:12]}.png", f"An area of page {highlight.page}")
    return picture or as_plain_markdown(highlight.quote)


def _picked(pick: Pick, porter: Porter) -> str:
    if pick.work.paper:
        return porter.style.link(pick.work.paper, pick.work.name, labelled=False)
    return as_words(pick.work.name + (f" ({pick.work.year})" if pick.work.year else ""))


def _connections(worksheet: Worksheet, porter: Porter) -> list[str]:
    blocks = []
    for trail in worksheet.reading.trails.select_related("source"):
        blocks.append(f"I came here from {porter.style.link(trail.source, trail.source.name, labelled=False)}.")
        sentence = f"> {with_page(as_plain_markdown(trail.sentence), trail.page)}" if trail.sentence else ""
        blocks += [sentence, _demoted(porter.text(trail.slot), 1)]
    for relation in worksheet.reading.relations.select_related("target"):
        target = porter.style.link(relation.target, relation.target.name, labelled=False)
        blocks.append(f"It {relation.get_kind_display()} {target}.")
    return blocks


def _demoted(text: str, levels: int) -> str:
    """A text's own headings go below the heading that it stands under."""

    def lower(heading: re.Match[str]) -> str:
        return "#" * min(6, max(2, len(heading["level"])) + levels) + " "

    text = f"\n{text}"
    return "".join(
        re.sub(rf"(?<=\n){HEADING_MARKS}", lower, span.content) if span.kind == "prose" else text[span.start : span.end]
        for span in markup.segments(text)
    )[1:]
