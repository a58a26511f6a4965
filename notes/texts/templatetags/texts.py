from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from notes.texts.folio import Folio

register = template.Library()


@register.simple_tag
def prose(folio: Folio, slot: str) -> SafeString:
    """A text to read; nothing where it is empty."""
    if not folio.body(slot).strip():
        return SafeString()
    return format_html(
        '<div class="prose" data-scope="{}" data-slot="{}">{}</div>', folio.scope.pk, slot, folio.html(slot)
    )


@register.simple_tag
def editor(folio: Folio, slot: str, label: str, placeholder: str = "", long: bool = False) -> SafeString:
    """A text to write, or only to read for a viewer who may not change it."""
    if not folio.editable:
        return prose(folio, slot)
    return format_html('<textarea aria-label="{}" placeholder="{}">{}</textarea>', label, placeholder, folio.body(slot))
