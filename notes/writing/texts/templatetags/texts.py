from html import unescape

from django import template
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from notes.writing.markup import lines
from notes.writing.texts import excerpts
from notes.writing.texts.folio import Folio

register = template.Library()

# A format string and no template, since a worksheet has dozens. A parser drops the first newline of a textarea.
_EDITOR = """\
<div class="editor{classes}" data-module="editor" {common} data-slot="{slot}" data-url="{url}" \
data-version="{version}"{autofocus}><div class="editor-notes">\
<a class="editor-history" href="{url}history/" aria-label="History: {label}" tabindex="-1"{no_history}>History</a>\
<span class="editor-status" role="status"></span></div><div class="editor-box"><div class="editor-input">\
<textarea rows="1" autocomplete="off" placeholder="{placeholder}" aria-label="{label}">
{body}</textarea></div><div class="editor-view prose" data-scope="{scope}" data-slot="{slot}">{html}</div></div>\
<p class="editor-problem" role="alert"></p></div>"""


@register.simple_tag
def prose(folio: Folio, slot: str) -> SafeString:
    """A text to read; nothing where it is empty."""
    if not folio.body(slot).strip():
        return SafeString()
    html = folio.html(slot)
    module = ' data-module="prose"' if any(sign in html for sign in ('class="math"', "data-preview", "<table")) else ""
    return format_html(
        '<div class="prose" data-scope="{}" data-slot="{}"{}>{}</div>', folio.scope.pk, slot, SafeString(module), html
    )


@register.filter
def excerpt(line: str, limit: int = 0) -> SafeString:
    """Shows a line (see `markup.lines`), such as a text's excerpt, a claim or an abstract. With a limit, it is cut."""
    return excerpts.as_html(lines.cut(str(line), limit) if limit else str(line))


register.filter(excerpts.line_of)


@register.filter
def in_words(line: str) -> SafeString:
    """The same as plain text, for a title or an attribute."""
    return escape(lines.in_words(unescape(line) if isinstance(line, SafeString) else line))


@register.simple_tag
def editor(
    folio: Folio,
    slot: str,
    label: str,
    placeholder: str = "",
    long: bool = False,
    autofocus: bool = False,
    draft: str = "",
) -> SafeString:
    """A text to write, or only to read for a viewer who may not change it. A long one gets a live preview.

    A `draft` stands in for an empty text, and is stored only once it is edited.
    """
    if not folio.editable:
        return prose(folio, slot)
    text, body = folio.texts.get(slot), folio.body(slot) or draft
    return format_html(
        _EDITOR,
        classes=(" is-long" if long else "") + ("" if body.strip() else " is-writing is-empty"),
        common=folio.editor_attributes,
        scope=folio.scope.pk,
        slot=slot,
        url=reverse("texts:save", args=[folio.scope.pk, slot]),
        version=text.version if text else 0,
        autofocus=" data-autofocus" if autofocus else "",
        placeholder=placeholder,
        label=label,
        body=body,
        html=folio.html(slot),
        no_history="" if text else " hidden",
    )
