"""Fills the placeholders of stored HTML for one viewer."""

from collections.abc import Mapping, Sequence
from urllib.parse import urlencode
from uuid import UUID

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from notes.writing import markup
from notes.writing.texts import embedding, headings, targets
from notes.writing.texts.links import MOST_LINKS, is_link
from notes.writing.texts.models import Link, Text
from readings.papers.models import Paper
from readings.teams.access import Viewer
from readings.teams.models import Scope

Meanings = Mapping[str, targets.Target]


def stored_html(text: Text) -> str:
    return text.html if text.rendered else markup.render_within_deadline(text.body).html


def meanings_by_text(links: QuerySet[Link]) -> dict[UUID, dict[str, targets.Target]]:
    found: dict[UUID, dict[str, targets.Target]] = {}
    for link in links.select_related("paper", "note").defer("sentence", "paper__abstract"):
        if target := link.paper or link.note:
            found.setdefault(link.text_id, {})[link.name] = target
    return found


def with_the_rest(text: Text, html: str, stored: Meanings) -> Meanings:
    """Links past the most that a text stores, or saved a moment ago, are looked up as they are shown."""
    if text.rendered and html.count("data-target=") <= MOST_LINKS:
        return stored
    return {**targets.find(text.scope, [name for name in _link_names([html]) if name not in stored]), **stored}


def _link_names(htmls: Sequence[str]) -> list[str]:
    return list({each.target for html in htmls for each in markup.placeholders(html) if is_link(each.target)})


def show_texts(viewer: Viewer, texts: Sequence[Text]) -> list[SafeString]:
    """Texts of any scopes that the viewer is known to see, to read only, in a number of queries that does not grow."""
    htmls = [stored_html(text) for text in texts]
    linking = [text.pk for text, html in zip(texts, htmls, strict=True) if "data-target=" in html]
    meanings = meanings_by_text(Link.objects.filter(text_id__in=linking))
    pairs = zip(texts, htmls, strict=True)
    return fill(viewer, [(html, with_the_rest(text, html, meanings.get(text.pk, {}))) for text, html in pairs])


def show_html(viewer: Viewer, scope: Scope, htmls: Sequence[str]) -> list[SafeString]:
    """The same for rendered Markdown that is no Text, as a comment on `scope`. Names mean what they would there."""
    meanings = targets.find(scope, _link_names(htmls))
    return fill(viewer, [(html, meanings) for html in htmls])


def fill(viewer: Viewer, parts: Sequence[tuple[str, Meanings]], origin: Scope | None = None) -> list[SafeString]:
    """With an `origin`, which the viewer may edit, a link to nothing offers to create its note."""
    embeds = {each for html, _ in parts for each in markup.placeholders(html) if not is_link(each.target)}
    embedded = embedding.embedded(viewer, list(embeds))

    def filled(html: str, meanings: Meanings) -> SafeString:
        def resolve(written: markup.Placeholder) -> str | None:
            if written in embeds:
                return embedded.get(written)
            target = meanings.get(written.target)
            # A note that the viewer may not see looks like one that does not exist.
            if target is None or (isinstance(target, Scope) and not viewer.may_see(target)):
                return _missing(written, origin)
            return _link(written, target)

        return mark_safe(markup.fill(html, resolve))

    return [filled(*part) for part in parts]


def _link(written: markup.Placeholder, target: targets.Target) -> str:
    if isinstance(target, Paper):
        page, preview = "desk:paper", "desk:paper_preview"
    else:
        page, preview = "desk:note", "free_notes:preview"
    heading = targets.heading_in(written.target, target)
    return format_html(
        '<a class="wikilink" href="{}" data-preview="{}">{}</a>',
        reverse(page, args=[target.pk], fragment=headings.anchor(heading) if heading else None),
        reverse(preview, args=[target.pk]),
        written.label or targets.words_for(written.target, target),
    )


def _missing(written: markup.Placeholder, origin: Scope | None) -> str:
    title = targets.split_heading(written.target)[0]
    by_id = targets.split_id(title) is not None
    words = written.label or ("a missing link" if by_id else written.target)
    if by_id or not title or origin is None:
        return format_html('<span class="wikilink missing">{}</span>', words)
    url = f"{reverse('free_notes:new')}?{urlencode({'title': title, 'from': origin.pk})}"
    return format_html('<a class="wikilink missing" href="{}" title="Create this note">{}</a>', url, words)
