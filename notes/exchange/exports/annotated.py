"""A copy of a paper's PDF with a reading's highlights as annotations, which any PDF reader shows."""

from itertools import groupby

from notes.passes.highlights.models import Highlight, Kind
from notes.passes.reading.worksheet import Worksheet
from notes.writing.markup import without_comments
from notes.writing.texts import excerpts
from readings import pdf
from readings.papers.stored_files import on_disk
from readings.site.refusals import Refused


def annotated_pdf(worksheet: Worksheet) -> bytes:
    """What has no place in this file becomes a note in the corner of its page, or else of the first."""
    if not (file := worksheet.paper.file):
        raise Refused("This paper has no PDF here.")
    marks = [_in_the_corner([], 1, "", worksheet.paper.withdrawal_notice)] if worksheet.paper.withdrawn else []
    for highlight in worksheet.reading.highlights.marked():
        comment = _comment(worksheet, highlight)
        if highlight.file_id == file.pk and highlight.boxes:
            for page, lines in groupby(highlight.boxes, key=lambda line: line["page"]):
                marks.append(
                    pdf.Annotation(highlight.quote, comment, page, tuple(tuple(line["box"]) for line in lines))
                )
                comment = ""
        else:
            page = min(highlight.page or 1, file.pages or 1)
            [words] = excerpts.in_words(worksheet.viewer, [highlight.line])
            words = words if highlight.own_words else f"“{words}”"
            marks.append(_in_the_corner(marks, page, highlight.quote, f"{words}\n{comment}".strip()))
    try:
        with on_disk(file) as path:
            return pdf.annotated_copy(path, marks)
    except pdf.UnreadablePdf as error:
        raise Refused(f"No copy with highlights can be made. {error}") from error


def _in_the_corner(others: list[pdf.Annotation], page: int, quote: str, words: str) -> pdf.Annotation:
    top = 0.01 + 0.02 * (sum(mark.page == page for mark in others) % 48)
    return pdf.Annotation(quote, words, page, ((0.01, top, 0.04, top + 0.015),))


def _comment(worksheet: Worksheet, highlight: Highlight) -> str:
    kind = "" if highlight.kind == Kind.HIGHLIGHT else highlight.get_kind_display()
    return ": ".join(filter(None, [kind, without_comments(worksheet.body(highlight.slot)).strip()]))
