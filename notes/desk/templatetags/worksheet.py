from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from notes.evidence.summaries.models import BODY as SUMMARY
from notes.library.references.templatetags.references import picked_references
from notes.passes.highlights.templatetags.highlights import marked_doubts
from notes.passes.method.passes import PASSES
from notes.passes.method.prompts import PROMPTS
from notes.passes.reading.worksheet import Worksheet
from notes.writing.texts.templatetags.texts import prose

register = template.Library()

LEADING = ("sentence", "doubts", "read_next", "why")


@register.inclusion_tag("notes/desk/_prompt.html", takes_context=True)
def prompt(context: template.Context, key: str) -> dict[str, Any]:
    """A prompt of the worksheet, with its choices, its editor and what other rooms add to it."""
    worksheet: Worksheet = context["worksheet"]
    return {
        "request": context["request"],
        "worksheet": worksheet,
        "prompt": PROMPTS[key],
        "chosen": worksheet.choices.get(key),
        # A prompt that two passes ask has its address in the first.
        "anchored": context["number"] == PROMPTS[key].pass_number,
    }


@register.simple_tag(takes_context=True)
def answer(context: template.Context, key: str) -> SafeString:
    """A prompt's answer as a term and its description; nothing where it was left open."""
    worksheet: Worksheet = context["worksheet"]
    asked = PROMPTS[key]
    choice = asked.choices.get(worksheet.choices.get(key, ""))
    chip = format_html('<span class="chip">{}</span>', choice) if choice else ""
    words = prose(worksheet, asked.slot)
    more = marked_doubts(context["request"], worksheet) if key == "doubts" else picked_references(worksheet, key)
    if not (chip or words or more.strip()):
        return SafeString()
    return format_html("<dt>{}</dt><dd>{}{}{}</dd>", asked.label, chip, words, more)


@register.inclusion_tag("notes/desk/_answers.html", takes_context=True)
def answers_by_pass(context: template.Context) -> dict[str, Any]:
    """The answers that do not lead the page, in a fold for each pass. The last is open until there is a summary."""
    by_pass: dict[int, dict[str, SafeString]] = {number: {} for number in PASSES}
    for key, asked in PROMPTS.items():
        if key not in LEADING and (html := answer(context, key)):
            by_pass[asked.pass_number][asked.label] = html
    return {
        "passes": [(PASSES[number], answers) for number, answers in by_pass.items() if answers],
        "summarised": bool(context["worksheet"].body(SUMMARY).strip()),
    }


@register.inclusion_tag("notes/desk/_key_exhibit.html")
def key_exhibit_picker(worksheet: Worksheet) -> dict[str, Any]:
    exhibits = worksheet.paper.exhibits.filter(hidden=False).only("paper_id", "kind", "label")
    return {"worksheet": worksheet, "reading": worksheet.reading, "exhibits": exhibits}
