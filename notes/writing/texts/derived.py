"""All that follows from a text's body: its HTML, its links and its entry in the search index."""

from django.db import transaction

from notes.writing import markup
from notes.writing.texts import links
from notes.writing.texts.models import LONGEST_EXCERPT, NOTE_BODY, Text
from notes.writing.texts.slots import describe
from readings.index import actions as index
from readings.index.models import Kind


def derive(text: Text, rendered: markup.Rendered) -> bool:
    """False if the text was saved again while this version was being rendered. Call it inside a transaction."""
    text.html, text.excerpt, text.rendered = rendered.html, _excerpt(rendered.plain), True
    current = Text.objects.filter(pk=text.pk, version=text.version)
    if not current.update(html=text.html, excerpt=text.excerpt, rendered=True):
        return False
    links.store(text, rendered.links)
    _index(text, rendered.plain)
    return True


def derive_again(text: Text) -> None:
    rendered = markup.render_within_deadline(text.body)
    with transaction.atomic():
        derive(text, rendered)


def _excerpt(plain: str) -> str:
    words = " ".join(plain[: 2 * LONGEST_EXCERPT].split())
    return words if len(words) <= LONGEST_EXCERPT else f"{words[: LONGEST_EXCERPT - 1].rsplit(' ', 1)[0]}…"


def _index(text: Text, plain: str) -> None:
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
        )
    )
