"""A copy of a paper's PDF with a reading's highlights as annotations, which any PDF reader shows."""

from itertools import groupby

from notes.highlights.models import Highlight, Kind
from notes.passes.sheet import Sheet
from readings import pdf
from readings.papers.storing import on_disk
from readings.site.refusals import Refused


def annotated_pdf(sheet: Sheet) -> bytes:
    """A highlight that was made in another file, or has only its words, becomes a note in the corner of its page."""
    if not (file := sheet.paper.file):
        raise Refused("This paper has no PDF here.")
    marks = []
    for highlight in sheet.reading.highlights.marked().filter(own_words=False):
        comment = _comment(sheet, highlight)
        if highlight.file_id == file.pk and highlight.boxes:
            for page, lines in groupby(highlight.boxes, key=lambda line: line["page"]):
                marks.append(
                    pdf.Annotation(highlight.quote, comment, page, tuple(tuple(line["box"]) for line in lines))
                )
                comment = ""
        else:
            page = min(highlight.page or 1, file.pages or 1)
            top = 0.01 + 0.02 * (sum(mark.page == page for mark in marks) % 48)
            words = f"“{highlight.words}”\n{comment}".strip()
            marks.append(pdf.Annotation(highlight.quote, words, page, ((0.01, top, 0.04, top + 0.015),)))
    try:
        with on_disk(file) as path:
            return pdf.annotated_copy(path, marks)
    except pdf.UnreadablePdf as error:
        raise Refused(f"No copy with highlights can be made. {error}") from error


def _comment(sheet: Sheet, highlight: Highlight) -> str:
    kind = "" if highlight.kind == Kind.HIGHLIGHT else highlight.get_kind_display()
    return ": ".join(filter(None, [kind, sheet.body(highlight.slot).strip()]))
