"""A text's Markdown, made independent of this server: embeds written out, and links and pictures left to a Style."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from django.core.files.storage import default_storage

from notes import markup
from notes.cells.cells import Run
from notes.cells.queries import runs_of
from notes.cells.written import with_outputs
from notes.highlights.places import as_plain_markdown
from notes.results.export import as_markdown
from notes.results.queries import visible_tables
from notes.texts.filling import Meanings
from notes.texts.folio import Folio
from notes.texts.models import Attachment
from notes.texts.targets import Target, key_of, split_id
from readings.papers.crops import crop_png
from readings.papers.models import Exhibit, Paper

_ATTACHMENT = re.compile(r"!\[([^\]\n]*)\]\(/attachments/([0-9a-f-]{36})/?(?: \"[^\"\n]*\")?\)")
_LINK_TO_A_PAGE = re.compile(r"(?<!!)\[([^\[\]\n]*)\]\(/[^\s()]*\)")


@dataclass(frozen=True)
class Picture:
    """`name` is a file name that is safe everywhere, and the same for the same picture."""

    name: str
    content: bytes


class Style(Protocol):
    def link(self, target: Target, words: str, *, labelled: bool) -> str:
        """`words` are what the page shows for the link: its label, or else the target's title."""

    def missing(self, name: str, words: str) -> str: ...

    def picture(self, picture: Picture, description: str) -> str: ...


class Porter:
    """For the texts of one reading or note, as one viewer sees them."""

    def __init__(self, folio: Folio, style: Style) -> None:
        self.folio = folio
        self.style = style

    def text(self, slot: str) -> str:
        body = self.folio.body(slot)
        charts: dict[str, Picture] = {}

        def keep_chart(svg: str) -> str:
            name = f"chart-{self.folio.texts[slot].pk.hex[:8]}-{len(charts) + 1}.svg"
            charts[name] = Picture(name, svg.encode())
            return name

        if "```" in body or "~~~" in body:
            body = with_outputs(body, self._runs.get(slot, []), keep_chart)
        body = self.stretch(slot, body)
        for name, chart in charts.items():
            body = body.replace(f"![A line chart]({name})", self.style.picture(chart, "A line chart"))
        return body.strip("\n")

    def stretch(self, slot: str, source: str) -> str:
        """Any part of the text in this slot."""
        pieces = []
        for span in markup.segments(source):
            if span.kind == "prose":
                pieces.append(_LINK_TO_A_PAGE.sub(r"\1", _ATTACHMENT.sub(self._attachment, span.content)))
            elif span.kind == "math":
                pieces.append(_with_dollars(span, source))
            elif span.kind == "code":
                pieces.append(source[span.start : span.end])
            else:
                written = self._link_or_embed(span, self.folio.meanings(slot))
                in_table = source.startswith("|", source.rfind("\n", 0, span.start) + 1)
                pieces.append(written.replace("|", r"\|") if in_table else written)
        return "".join(pieces)

    def exhibit(self, exhibit: Exhibit, caption: str = "") -> str:
        words = f"**{as_plain_markdown(exhibit.name)}.** {as_plain_markdown(caption or exhibit.caption)}".strip()
        if not (png := crop_png(exhibit)):
            return words
        return (
            f"{self.style.picture(Picture(f'{exhibit.kind}-{exhibit.pk.hex[:12]}.png', png), exhibit.name)}\n\n{words}"
        )

    def _link_or_embed(self, span: markup.Segment, meanings: Meanings) -> str:
        viewer, by_id = self.folio.viewer, split_id(span.content)
        if by_id and by_id[0] == "results":
            table = visible_tables(viewer).filter(pk=by_id[1]).first()
            return f"\n{as_markdown(table, with_findings=False)}" if table else "*A table that is not available.*"
        if by_id and by_id[0] == "exhibit":
            exhibit = Exhibit.objects.filter(pk=by_id[1], paper__library_id__in=viewer.library_ids).first()
            return self.exhibit(exhibit, span.label) if exhibit else "*A figure that is not available.*"
        target = meanings.get(span.content)
        if target is None or not (isinstance(target, Paper) or viewer.may_see(target)):
            return self.style.missing("" if by_id else span.content, span.label or span.content)
        title = target.name if isinstance(target, Paper) else target.title
        words = span.label or (span.content if key_of(span.content) == key_of(title) else title)
        return self.style.link(target, words, labelled=bool(span.label) and key_of(span.label) != key_of(title))

    def _attachment(self, written: re.Match[str]) -> str:
        visible = Attachment.objects.filter(self.folio.viewer.sees("scope"))
        by_id = split_id(f"attachment:{written[2]}")
        if not (image := by_id and visible.filter(pk=by_id[1]).first()) or not default_storage.exists(
            image.storage_name
        ):
            return "*An image that is not available.*"
        with default_storage.open(image.storage_name) as stored:
            return self.style.picture(
                Picture(f"image-{image.sha256[:12]}.{image.extension}", stored.read()), written[1]
            )

    @cached_property
    def _runs(self) -> dict[str, list[Run]]:
        return runs_of(self.folio.scope)


def _with_dollars(span: markup.Segment, source: str) -> str:
    """The one spelling that Obsidian, Jupyter and pandoc all read. The TeX inside is left as it is."""
    if source.startswith("$$", span.start):
        return source[span.start : span.end]
    return f"$${span.content}$$" if span.display else f"${span.content.strip()}$"
