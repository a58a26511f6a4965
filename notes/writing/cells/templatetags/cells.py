from copy import copy

from django import template
from django.utils.safestring import SafeString

from notes.writing.texts.folio import Folio
from notes.writing.texts.models import Text
from notes.writing.texts.templatetags.texts import editor

register = template.Library()

# Left open, so that the text's end, where the caret starts, is inside the cell.
BLANK_CELL = "```python\n"
BLANK_CELL_HTML = '<pre><code class="language-python"></code></pre>'


@register.simple_tag
def code_editor(folio: Folio, slot: str, label: str) -> SafeString:
    """An editor that begins with a cell to type in. Nothing is stored until the reader does."""
    if folio.body(slot).strip() or not folio.editable:
        return editor(folio, slot, label)
    version = folio.texts[slot].version if slot in folio.texts else 0
    begun = copy(folio)
    begun.texts = {slot: Text(scope=folio.scope, slot=slot, version=version, body=BLANK_CELL, html=BLANK_CELL_HTML)}
    return editor(begun, slot, label)
