"""Reads a paper's maths. This runs in the child process."""

from pathlib import Path

from readings.latex.model import UnreadableSource
from readings.latex.source import read_source
from readings.maths.displays import find_displays
from readings.maths.equations import find_equations
from readings.maths.model import Maths
from readings.maths.notation import with_notation
from readings.pdf.document import open_document
from readings.pdf.layout import lay_out
from readings.pdf.model import Extraction
from readings.pdf.offered import read_offered
from readings.pdf.paper import read_exhibits, read_pages, take_apart, text_problem
from readings.pdf.text import Flow, Joiner


def read(pdf: Path, archive: Path | None) -> Maths:
    document = open_document(pdf)
    pages, _, _ = read_pages(document, pdf)
    if text_problem(pages):
        return Maths()
    body = lay_out(pages)
    lines = [line for page in pages for line in page.lines]
    source, problem = None, None
    try:
        source = read_source(archive, " ".join(line.text for line in lines)) if archive else None
    except UnreadableSource as error:
        problem = str(error)
    joiner = Joiner(lines)
    _, in_captions, in_bodies = read_exhibits(document, pages, set(), joiner)
    floating = {*in_captions, *in_bodies}
    flow = Flow([line for line in lines if line not in floating], pages, joiner, set())
    paper = take_apart(Extraction(len(pages)), document, pages, body, read_offered(pdf), joiner)
    maths = Maths(equations=find_equations(find_displays(pages, floating), source, flow), problem=problem)
    return with_notation(maths, paper, pages, body, joiner, source)
