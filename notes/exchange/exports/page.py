"""A document as one HTML file that needs nothing else: pictures, KaTeX and its fonts are all inside."""

import mimetypes
import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils.html import format_html

from notes.evidence.summaries.typeset import link_equations
from notes.exchange.exports.documents import Citation, Document, Enclosed
from notes.exchange.exports.portable import Enclosure
from notes.writing import markup


def data_address(picture: Enclosure) -> str:
    media_type = mimetypes.guess_type(picture.name)[0] or f"image/{picture.name.rpartition('.')[2]}"
    return f"data:{media_type};base64,{b64encode(picture.content).decode()}"


def image_tag(picture: Enclosure, description: str, width: int | None) -> str:
    sized = format_html(' width="{}"', width) if width else ""
    return format_html('<img src="{}" alt="{}"{}>', data_address(picture), description, sized)


def as_page(document: Document) -> str:
    def shown(placeholder: markup.Placeholder) -> str | None:
        thing = document.object_at(placeholder.target)
        if isinstance(thing, Citation):
            return _citation(thing)
        return _enclosed(thing) if thing else None

    body = link_equations(markup.fill(document.html, shown))
    titles = [document.title, *(paper.name for paper in document.cited)]
    has_maths = 'class="math"' in body or any("$" in title for title in titles)
    # A folded callout would not be printed.
    context = {
        "document": document,
        "body": body.replace("<details>", "<details open>"),
        **(_assets(has_maths=has_maths) if has_maths or "<table" in body else {}),
    }
    return render_to_string("notes/exchange/exports/page.html", context)


def _enclosed(thing: Enclosed) -> str:
    if thing.is_picture:
        return image_tag(thing.file, thing.description, thing.width)
    return format_html('(<a href="{}" download="{}">download</a>)', data_address(thing.file), thing.file.name)


def _citation(citation: Citation) -> str:
    paper = citation.paper
    who = paper.cited_as or paper.name
    words = f"({who}, {paper.year or 'n.d.'})" if citation.label else f"{who} ({paper.year or 'n.d.'})"
    return format_html('{}<a href="#paper-{}">{}</a>', citation.label and f"{citation.label} ", paper.pk, words)


@cache
def _assets(*, has_maths: bool) -> dict[str, str]:
    styles, script = (_built(f"page-fitting.{kind}").read_text(encoding="utf-8") for kind in ("css", "js"))
    if has_maths:
        styles, script = _katex_styles() + styles, _built("page-math.js").read_text(encoding="utf-8") + script
    return {"styles": styles, "script": script, "script_hash": b64encode(sha256(script.encode()).digest()).decode()}


def _katex_styles() -> str:
    stylesheet = _built("katex/katex.css")

    def embedded(sources: re.Match[str]) -> str:
        font = b64encode((stylesheet.parent / sources[1]).read_bytes()).decode()
        return f'src:url(data:font/woff2;base64,{font}) format("woff2")'

    return re.sub(r"""src:\s*url\(["']?([^)"']+\.woff2)[^;}]*""", embedded, stylesheet.read_text(encoding="utf-8"))


def _built(name: str) -> Path:
    return Path(str(finders.find(f"built/{name}")))
