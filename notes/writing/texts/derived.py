"""All that follows from a text's body: its HTML, its links and its entry in the search index."""

from django.db import transaction

from notes.writing import markup
from notes.writing.markup import lines
from notes.writing.texts import links
from notes.writing.texts.models import LONGEST_EXCERPT, NOTE_BODY, Text
from notes.writing.texts.slots import describe
from readings.index import actions as index
from readings.index.models import Kind


def derive(text: Text, rendered: markup.Rendered) -> bool:
    """False if the text was saved again while this version was being rendered. Call it inside a transaction."""
    text.html, text.excerpt, text.rendered = rendered.html, lines.cut(rendered.line, LONGEST_EXCERPT), True
    current = Text.objects.filter(pk=text.pk, version=text.version)
    if not current.update(html=text.html, excerpt=text.excerpt, rendered=True):
        return False
    identities = links.store(text, rendered.links)
    if (excerpt := lines.pinned(text.excerpt, identities)) != text.excerpt:
        text.excerpt = excerpt
        current.update(excerpt=excerpt)
    _index(text, rendered.plain, lines.pinned(rendered.line, identities))
    return True


def derive_again(text: Text) -> None:
    rendered = markup.render_within_deadline(text.body)
    with transaction.atomic():
        derive(text, rendered)


def _index(text: Text, plain: str, line: str) -> None:
    scope, key = text.scope, f"text:{text.pk}"
    place, is_note = describe(scope, text.slot), text.slot == NOTE_BODY
    if place is None or not (plain or is_note):
        index.remove(key)
        return
    index.put(
        index.Document(
            key=key,
            kind=Kind.NOTE if is_note else Kind.TEXT,
            library_id=scope.library_id,
            scope_id=scope.pk,
            paper_id=scope.paper_id,
            url=place.url,
            label=place.label,
            title=scope.title if is_note else "",
            body=plain,
            shown=line,
        )
    )
