"""Shows a line (see `markup.lines`) to one viewer: its formulas typeset, and its links by their targets' names."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from html import escape, unescape
from typing import cast

from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.utils.safestring import SafeString, mark_safe

from notes.writing import markup
from notes.writing.markup import lines
from notes.writing.markup.lines import Reference
from notes.writing.texts import targets
from readings.papers.models import Paper
from readings.teams.access import ReaderRequest, Viewer
from readings.teams.models import Scope

# A writer cannot forge this: all that they type has its angle brackets escaped.
_UNNAMED = re.compile(rb'<span data-names="([^"]*)"( data-written)?>([^<]*)</span>')
_MARKUP = re.compile(r"[*_`$\\\[<>&~=%#]")

Handler = Callable[[ReaderRequest], HttpResponseBase]


def line_of(markdown: str) -> str:
    """For a few words of Markdown that are no Text, such as a claim that the reader typed."""
    return rendered(markdown).line if _MARKUP.search(markdown) else markdown


@lru_cache(maxsize=2048)
def rendered(markdown: str) -> markup.Rendered:
    return markup.render_within_deadline(markdown, name="")


def as_html(line: str) -> SafeString:
    """Its links get their present names when the response leaves, all of a page's together."""
    html = lines.as_html(line, _unnamed)
    return mark_safe(f'<span data-module="prose">{html}</span>' if '<span class="math"' in html else html)


def in_words(viewer: Viewer, given: Sequence[str], *, tex: bool = False) -> list[str]:
    """Plain text, for a mail, a download or JSON."""
    name_of = _names(viewer, (reference for line in given for reference in lines.references(line)))
    return [lines.in_words(line, name_of, tex=tex) for line in given]


def name_links(get_response: Handler) -> Handler:
    """Middleware, so that no list of excerpts asks the database once a row, and none can forget who is looking."""

    def middleware(request: ReaderRequest) -> HttpResponseBase:
        response = get_response(request)
        is_page = isinstance(response, HttpResponse) and response.get("Content-Type", "").startswith("text/html")
        if is_page and b"<span data-names=" in (page := cast(HttpResponse, response)).content:
            name_of = _names(request.viewer, map(_read, _UNNAMED.finditer(page.content)))
            page.content = _UNNAMED.sub(lambda found: escape(name_of(_read(found))).encode(), page.content)
        return response

    return middleware


def _unnamed(reference: Reference) -> str:
    if not reference.identity:
        return escape(str(reference))
    written = " data-written" if reference.name else ""
    return f'<span data-names="{reference.identity}"{written}>{escape(str(reference))}</span>'


def _read(found: re.Match[bytes]) -> Reference:
    return Reference(found[1].decode(), unescape(found[3].decode()) if found[2] else "")


def _names(viewer: Viewer, references: Iterable[Reference]) -> Callable[[Reference], str]:
    """As in the text itself, what the viewer may not see keeps the name that was written, if any."""
    splits = {each.identity: split for each in references if (split := targets.split_id(each.identity))}
    papers = Paper.objects.filter(library_id__in=viewer.library_ids).select_related("merged_into")
    papers = papers.defer("abstract", "merged_into__abstract")
    found: dict[object, targets.Target] = {
        ("paper", pk): paper.merged_into or paper
        for pk, paper in papers.in_bulk([pk for kind, pk in splits.values() if kind == "paper"]).items()
    }
    notes = viewer.scopes().filter(kind=Scope.Kind.NOTE)
    for pk, note in notes.in_bulk([pk for kind, pk in splits.values() if kind == "note"]).items():
        found["note", pk] = note

    def name_of(reference: Reference) -> str:
        target = found.get(splits.get(reference.identity))
        name = reference.name or reference.identity
        return lines.in_words(targets.words_for(name, target)) if target else str(reference)

    return name_of
