"""A text's Markdown, made independent of this server: embeds written out, and links and files left to a Style."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol
from uuid import UUID

from django.core.files.storage import default_storage
from django.urls.converters import UUIDConverter

from notes.evidence.results.export import in_full
from notes.evidence.results.queries import visible_tables
from notes.exchange.exports.clips import origin_of
from notes.exchange.exports.formulas import Formulas, with_dollars
from notes.exchange.exports.prose import Labels, Relabelling, as_words, inert
from notes.passes.highlights.models import Highlight
from notes.passes.highlights.places import as_plain_markdown
from notes.writing import markup
from notes.writing.cells.cells import Run
from notes.writing.cells.chart import Picture
from notes.writing.cells.queries import runs_of
from notes.writing.cells.written import with_outputs
from notes.writing.markup.blocks import with_fence_closed
from notes.writing.markup.dialect import END, INLINE
from notes.writing.markup.scanner import join_shown
from notes.writing.markup.sizes import split_width
from notes.writing.texts.filling import Meanings
from notes.writing.texts.folio import Folio
from notes.writing.texts.models import Attachment
from notes.writing.texts.targets import Target, heading_in, key_of, split_id, words_for
from readings.papers.crops import crop_png
from readings.papers.models import Exhibit, Paper
from readings.teams.models import Scope

_UUID = UUIDConverter.regex
_WORDS = r"\[(?P<words>(?:\\.|[^\[\]\n\\]|\[[^\[\]\n]*+\])*+)\]"
_TITLE = r"""(?: +(?P<quote>["'])(?P<title>[^\n]{0,500}?)(?P=quote))? *\)"""
_ATTACHMENT = re.compile(rf"(?P<shown>!?){_WORDS}\(/attachments/(?P<id>{_UUID})/?(?:#[\w=]*)?{_TITLE}")
_CLIP = re.compile(
    rf'\[{_ATTACHMENT.pattern}\]\(/papers/(?P<paper>{_UUID})/read/#(?P<fragment>[^\s()]*)(?: +"[^"\n]*")? *\)'
)
_LINK_TO_A_PAGE = re.compile(rf"(?<!!){_WORDS}\(/(?:places/(?P<place>{_UUID})/|(?!/)[^\s()]*){_TITLE}")
_LIFTED = re.compile(rf"{INLINE}(\d+){END}")


@dataclass(frozen=True)
class Enclosure:
    """A picture or a PDF. `name` is a file name that is safe everywhere, and the same for the same file."""

    name: str
    content: bytes


class Style(Protocol):
    keeps_comments: bool
    # The labels of the file's equations so far. None where a reference can only be a plain number.
    equation_labels: set[str] | None
    # This server's address, for a clip's link back. It is empty where no browser asked for the export.
    site: str

    def link(self, target: Target, words: str, *, labelled: bool, heading: str = "") -> str:
        """`words` are what the page shows for the link: its label, or else the target's title and the heading."""

    def missing(self, name: str, words: str) -> str: ...

    def picture(self, picture: Enclosure, description: str, title: str = "") -> str:
        """`description` is Markdown."""

    def file(self, file: Enclosure, words: str) -> str:
        """A link to it. `words` are Markdown."""

    def prose(self, prose: str) -> str:
        """A last change to the prose, in which code, maths and links stand as single words."""


class Porter:
    """For the texts of one reading or note, as one viewer sees them. `left_out` tells what could not be carried.

    A `rehearsal` is only for that list, and cuts no picture from a PDF, which takes a process for each.
    """

    def __init__(self, folio: Folio, style: Style, labels: Labels | None = None, *, rehearsal: bool = False) -> None:
        self.folio = folio
        self.style = style
        self.rehearsal = rehearsal
        self.left_out: list[str] = []
        self._labels = labels or Labels()
        self._relabellings: dict[str, Relabelling] = {}
        self._formulas: dict[str, Formulas] = {}

    def text(self, slot: str) -> str:
        body = with_fence_closed(self.folio.body(slot))
        charts: dict[str, Picture] = {}

        def keep_chart(chart: Picture) -> str:
            name = f"chart-{self.folio.texts[slot].pk.hex[:8]}-{len(charts) + 1}.svg"
            charts[name] = chart
            return name

        if "```" in body or "~~~" in body:
            body = with_outputs(body, self._runs.get(slot, []), keep_chart)
        body = self.stretch(slot, body)
        for name, chart in charts.items():
            shown = self.style.picture(Enclosure(name, chart.svg.encode()), chart.name)
            body = body.replace(f"![{chart.name}]({name})", shown)
        return body.strip("\n")

    def stretch(self, slot: str, source: str, *, in_comment: bool = False) -> str:
        """Any part of the text in this slot."""
        lifted: list[str] = []

        def lift(markdown: str) -> str:
            lifted.append(markdown)
            return f"{INLINE}{len(lifted) - 1}{END}"

        def put_back(text: str) -> str:
            return _LIFTED.sub(lambda token: lifted[int(token[1])], text)

        spans = markup.segments(source)
        pieces = [
            span.content if span.kind == "prose" else lift(self._span(slot, span, source, in_comment=in_comment))
            for span in spans
        ]
        prose = inert("".join(pieces) if self.style.keeps_comments else join_shown(spans, pieces))
        if self.folio.scope.kind == Scope.Kind.READING and "[" in prose:
            prose = self._relabelling(slot)(prose)
        prose = _CLIP.sub(lambda found: lift(self._clip(found, put_back(found["words"]))), prose)
        prose = _ATTACHMENT.sub(lambda found: lift(self._attachment(found, put_back(found["words"]))), prose)
        places = self._places({UUID(found["place"]) for found in _LINK_TO_A_PAGE.finditer(prose) if found["place"]})
        prose = _LINK_TO_A_PAGE.sub(lambda found: self._unlinked(found["words"], places.get(found["place"])), prose)
        return put_back(self.style.prose(prose))

    def exhibit(self, exhibit: Exhibit, caption: str = "") -> str:
        paper = exhibit.paper.merged_into or exhibit.paper
        source = self._source(paper if self._is_elsewhere(paper.pk) else None, exhibit.page)
        caption = caption or paper.lines_with_maths.get(exhibit.caption, exhibit.caption)
        words = f"**{as_plain_markdown(exhibit.name)}.** {as_words(caption)}".strip()
        picture = self.crop(exhibit, f"{exhibit.kind}-{exhibit.pk.hex[:12]}.png", exhibit.name)
        return "\n\n".join(filter(None, [picture, f"{words} ({source})" if source else words]))

    def crop(self, box: Exhibit, file_name: str, name: str) -> str:
        if self.rehearsal and box.box:
            return ""
        if png := crop_png(box):
            return self.style.picture(Enclosure(file_name, png), as_plain_markdown(name))
        reason = "which could not be cut from the PDF" if box.box else "whose place in the PDF is not known"
        self.left_out.append(f"The picture of “{name}”, {reason}.")
        return ""

    def _span(self, slot: str, span: markup.Segment, source: str, *, in_comment: bool) -> str:
        if span.kind == "math":
            return with_dollars(span, source) if in_comment else self._formulas_of(slot).written(span, source)
        if span.kind == "code":
            return source[span.start : span.end]
        if span.kind == "comment" and self.style.keeps_comments:
            return f"%%{self.stretch(slot, span.content, in_comment=True)}%%"
        if span.kind == "comment":
            self.left_out.append("Comments between double percent signs.")
            return ""
        written = self._link_or_embed(span, self.folio.meanings(slot))
        line_start = source.rfind("\n", 0, span.start) + 1
        line = source[line_start : min(span.start, line_start + 80)]
        if line.startswith("|"):
            return " ".join(written.replace("|", r"\|").split())
        # What takes several lines stays in the quotation, callout or list that it stands in.
        margin = re.match(r"(?:[ >]|[-*+] |\d+[.)] )*", line)
        return written.replace("\n", "\n" + re.sub("[^>]", " ", margin[0] if margin else ""))

    def _link_or_embed(self, span: markup.Segment, meanings: Meanings) -> str:
        viewer, by_id = self.folio.viewer, split_id(span.content)
        if by_id and by_id[0] == "results":
            if not (table := visible_tables(viewer).filter(pk=by_id[1]).select_related("exhibit").first()):
                return self._unavailable("A table", span.label, "removed, or is not shared with you")
            elsewhere = table.reading.paper if table.reading_id != self.folio.scope.pk else None
            source = self._source(elsewhere, None)
            blocks = [in_full(table, with_gaps=False).strip(), as_words(span.label), source and f"From {source}."]
            return "\n" + "\n\n".join(filter(None, blocks)) + "\n"
        if by_id and by_id[0] == "exhibit":
            exhibit = Exhibit.objects.filter(pk=by_id[1], paper__library_id__in=viewer.library_ids).first()
            return (
                self.exhibit(exhibit, span.label) if exhibit else self._unavailable("A figure", span.label, "removed")
            )
        target = meanings.get(span.content)
        if target is None or not (isinstance(target, Paper) or viewer.may_see(target)):
            return self.style.missing("" if by_id else span.content, span.label or span.content)
        title = target.name if isinstance(target, Paper) else target.title
        words, labelled = span.label or words_for(span.content, target), key_of(span.label or title) != key_of(title)
        return self.style.link(target, words, labelled=labelled, heading=heading_in(span.content, target))

    def _attachment(self, written: re.Match[str], words: str) -> str:
        kind = "An image" if written["shown"] else "A file"
        name = split_width(words)[0]
        attachment = Attachment.objects.filter(self.folio.viewer.sees("scope"), pk=written["id"]).first()
        if not attachment:
            return self._unavailable(kind, name, "removed, or is not shared with you")
        if not default_storage.exists(attachment.storage_name):
            return self._unavailable(kind, name, "lost from the server’s files")
        stem = "file" if attachment.extension == "pdf" else "image"
        with default_storage.open(attachment.storage_name) as stored:
            enclosure = Enclosure(f"{stem}-{attachment.sha256[:12]}.{attachment.extension}", stored.read())
        if written["shown"] and stem == "image":
            return self.style.picture(enclosure, words, written["title"] or "")
        return self.style.file(enclosure, words or enclosure.name)

    def _clip(self, written: re.Match[str], words: str) -> str:
        """The picture, and under it where it is from."""
        origin = origin_of(self.folio.viewer, UUID(written["paper"]), written["fragment"], self.style.site)
        name = split_width(words)[0] or "Excerpt"
        source = self._source(
            origin.paper if origin.paper and self._is_elsewhere(origin.paper.pk) else None, origin.page
        )
        caption = f"[{name}]({origin.address})" if origin.address else name
        return f"{self._attachment(written, words)}<br>{caption}{source and f' ({source})'}"

    def _unavailable(self, thing: str, words: str, fate: str) -> str:
        named = f"{thing}, “{words}”," if words else thing
        self.left_out.append(f"{named} that was {fate}.")
        return f"*{as_plain_markdown(named)} that is not available.*"

    def _places(self, ids: set[UUID]) -> dict[str, Highlight]:
        if not ids:
            return {}
        visible = Highlight.objects.filter(self.folio.viewer.sees("reading__scope"), pk__in=ids)
        return {str(place.pk): place for place in visible.select_related("reading__paper")}

    def _unlinked(self, words: str, place: Highlight | None) -> str:
        """In a link's stead, a quotation says where it is from: the page, and the paper unless that is this one."""
        if place is None:
            return words
        source = self._source(place.reading.paper if self._is_elsewhere(place.reading.paper_id) else None, place.page)
        if words == f"p. {place.page}":
            return source
        return f"{words} ({source})" if source else words

    def _is_elsewhere(self, paper_id: UUID) -> bool:
        return paper_id != self.folio.scope.paper_id

    def _source(self, paper: Paper | None, page: int | None) -> str:
        cited = self.style.link(paper, paper.name, labelled=False) if paper else ""
        return ", ".join(filter(None, [cited, f"p. {page}" if page else ""]))

    def _relabelling(self, slot: str) -> Relabelling:
        if slot not in self._relabellings:
            spans = markup.segments(self.folio.body(slot))
            prose = "".join(span.content if span.kind == "prose" else INLINE for span in spans)
            self._relabellings[slot] = self._labels.for_text(prose)
        return self._relabellings[slot]

    def _formulas_of(self, slot: str) -> Formulas:
        if slot not in self._formulas:
            body, labels = self.folio.body(slot), self.style.equation_labels
            self._formulas[slot] = Formulas(body, labels, self.left_out, keeps_comments=self.style.keeps_comments)
        return self._formulas[slot]

    @cached_property
    def _runs(self) -> dict[str, list[Run]]:
        return runs_of(self.folio)


def if_withdrawn(target: Target) -> str:
    """What follows a link to it."""
    return f" ({target.withdrawal.lower()})" if isinstance(target, Paper) and target.withdrawn else ""
