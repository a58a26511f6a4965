"""Where a file's sections, exhibits and references stand and are mentioned, as JSON for the pane's script."""

from typing import Any
from urllib.parse import quote

from django.utils.html import escape

from notes.passes.pane.pane import Pane
from notes.writing.markup.lines import as_html


def layout_of(pane: Pane) -> dict[str, Any]:
    return {
        "sections": [
            {"id": str(index), "role": part.role, "page": part.page, "box": part.heading_box or (0, part.y, 0, part.y)}
            for index, part in pane.headings
        ],
        "exhibits": [
            {
                **{name: getattr(exhibit, name) for name in ("id", "name", "page", "box")},
                "caption_html": as_html(pane.line_of(exhibit.caption), escape),
                "caption_box": pane.captions.get(exhibit),
                "picture": exhibit.image_url,
                "turn": pane.file.turn_of(exhibit),
                "mentions": _markers(exhibit.mentions),
            }
            for exhibit in pane.placed
        ],
        "references": [
            {
                **{name: reference[name] for name in ("key", "raw", "page", "box")},
                "number": number,
                "address": _address(reference),
                "citations": _markers(reference["citations"]),
            }
            for number, reference in enumerate(pane.file.extraction.get("references", ()), 1)
        ],
    }


def _markers(mentions: list[dict[str, Any]]) -> list[list[dict[str, Any]]]:
    return [[{"page": mention["page"], "box": box} for box in mention["boxes"]] for mention in mentions]


def _address(reference: dict[str, Any]) -> str | None:
    if reference["arxiv_id"]:
        return f"https://arxiv.org/abs/{quote(reference['arxiv_id'])}"
    return f"https://doi.org/{quote(reference['doi'])}" if reference["doi"] else None
