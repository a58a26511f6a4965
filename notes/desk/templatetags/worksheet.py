from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from notes.passes.method.prompts import PROMPTS
from notes.passes.reading.worksheet import Sheet
from notes.writing.texts.templatetags.texts import prose
from readings.site.panels import render_panels

register = template.Library()


@register.inclusion_tag("notes/desk/_prompt.html", takes_context=True)
def prompt(context: template.Context, key: str) -> dict[str, Any]:
    """A prompt of the worksheet, with its choices, its editor and what other rooms add to it."""
    sheet: Sheet = context["sheet"]
    return {
        "request": context["request"],
        "sheet": sheet,
        "prompt": PROMPTS[key],
        "chosen": sheet.choices.get(key),
        "place": f"prompt.{key}",
    }


@register.simple_tag(takes_context=True)
def answer(context: template.Context, key: str) -> SafeString:
    """A prompt's answer as a term and its description; nothing where it was left open."""
    sheet: Sheet = context["sheet"]
    asked = PROMPTS[key]
    choice = asked.choices.get(sheet.choices.get(key, ""))
    chip = format_html('<span class="chip">{}</span>', choice) if choice else ""
    words = prose(sheet, asked.slot)
    more = render_panels(f"entry.{key}", context["request"], sheet=sheet)
    if not (chip or words or more.strip()):
        return SafeString()
    return format_html("<dt>{}</dt><dd>{}{}{}</dd>", asked.label, chip, words, more)
