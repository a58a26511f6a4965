"""A whole reading as Markdown, under headings of levels 2 and 3."""

import re
from itertools import groupby

from notes import markup
from notes.exports.portable import Porter
from notes.following.models import Pick
from notes.highlights.places import as_plain_markdown
from notes.method.prompts import PROMPTS
from notes.passes.sheet import Sheet
from notes.reviews.parts import Part, parts_of


def reading_markdown(sheet: Sheet, porter: Porter) -> str:
    picks: dict[str, list[str]] = {}
    for pick in sheet.reading.picks.select_related("work__paper").order_by("picked_at"):
        picks.setdefault(PROMPTS[pick.prompt].label, []).append(f"- {_picked(pick, porter)}")
    blocks = []
    for section, parts in groupby(parts_of(sheet), key=lambda part: part.section):
        blocks.append(f"## {section}")
        for part in parts:
            blocks += _part(part, sheet, porter)
            blocks.append("\n".join(picks.pop(part.label, [])))
    connections = [f"### {label}\n\n" + "\n".join(lines) for label, lines in picks.items()] + _connections(
        sheet, porter
    )
    return "\n\n".join(filter(None, [*blocks, *(["## Connections", *connections] if connections else [])]))


def _part(part: Part, sheet: Sheet, porter: Porter) -> list[str]:
    if part.table:
        return [part.facts.strip()]
    heading = f"### {as_plain_markdown(part.label)}" if part.label != part.section else ""
    if part.key == "key_exhibit" and sheet.reading.key_exhibit:
        return [heading, porter.exhibit(sheet.reading.key_exhibit)]
    choice = f"**{as_plain_markdown(part.choice)}**" if part.choice else ""
    text = _demoted(porter.text(part.key), 2 if heading else 1)
    return [heading, choice, as_plain_markdown(part.facts), part.around[0], text, part.around[1]]


def _picked(pick: Pick, porter: Porter) -> str:
    if pick.work.paper:
        return porter.style.link(pick.work.paper, pick.work.name, labelled=False)
    return as_plain_markdown(pick.work.name + (f" ({pick.work.year})" if pick.work.year else ""))


def _connections(sheet: Sheet, porter: Porter) -> list[str]:
    blocks = []
    for trail in sheet.reading.trails.select_related("source"):
        blocks.append(f"I came here from {porter.style.link(trail.source, trail.source.name, labelled=False)}.")
        blocks += [f"> {as_plain_markdown(trail.sentence)}" if trail.sentence else "", porter.text(trail.slot)]
    for relation in sheet.reading.relations.select_related("target"):
        target = porter.style.link(relation.target, relation.target.name, labelled=False)
        blocks.append(f"It {relation.get_kind_display()} {target}.")
    return blocks


def _demoted(text: str, levels: int) -> str:
    """A text's own headings go below the heading that it stands under."""

    def lower(heading: re.Match[str]) -> str:
        return "#" * min(6, max(2, len(heading[0])) + levels)

    text = f"\n{text}"
    return "".join(
        re.sub(r"(?<=\n)#{1,6}(?= )", lower, span.content) if span.kind == "prose" else text[span.start : span.end]
        for span in markup.segments(text)
    )[1:]
