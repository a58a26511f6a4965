"""Reads a paper's maths. This runs in the child process."""

from pathlib import Path

from readings.latex.model import UnreadableSource
from readings.latex.source import read_source
from readings.maths.blocks import headings_of, lines_within
from readings.maths.displays import find_displays
from readings.maths.equations import find_equations, with_mentions
from readings.maths.model import Maths
from readings.maths.notation import with_notation
from readings.pdf.document import open_document
from readings.pdf.layout import lay_out
from readings.pdf.model import Extraction
from readings.pdf.offered import read_offered
from readings.pdf.paper import read_pages, take_apart, text_problem
from readings.pdf.text import Flow, Joiner


def read(pdf: Path, archive: Path | None) -> Maths:
    document = open_document(pdf)
    pages, _, _ = read_pages(document, pdf)
    if text_problem(pages):
        return Maths()
    body = lay_out(pages)
    lines = [line for page in pages for line in page.lines]
    printed, source, problem = " ".join(line.text for line in lines), None, None
    try:
        source = read_source(archive, printed) if archive else None
    except UnreadableSource as error:
        problem = str(error)
    joiner = Joiner(lines)
    paper = take_apart(Extraction(len(pages)), document, pages, body, read_offered(pdf), joiner)
    places = [(each.page, box) for each in paper.exhibits for box in (each.caption_box, each.box)]
    floating = {line for block in lines_within(pages, places) for line in block}
    equations = find_equations(find_displays(pages, floating), source, printed)
    apart = floating.union(*lines_within(pages, [(each.page, each.box) for each in equations]))
    prose = Flow([line for line in lines if line not in apart], pages, joiner, headings_of(pages, paper))
    maths = Maths(equations=with_mentions(equations, prose), problem=source.problem if source else problem)
    return with_notation(maths, paper, pages, body, joiner, source)
