"""A paper with two numbered equations, and its LaTeX source in the shapes in which sources come."""

import gzip
import io
import tarfile
import zipfile
from functools import cache

from django.utils.encoding import force_bytes

from readings.papers.latex_sources import upload_source
from readings.papers.maths import Standing, maths_of
from readings.papers.models import Paper
from tests.support.pdfs import typeset

TITLE = "Gates Help Small Networks Learn"
PAGE = """
#set page(paper: "us-letter", margin: 1in, background: if sys.inputs.stamp != "" {
  place(left + horizon, dx: 0.3in, rotate(-90deg, reflow: true, text(18pt, gray, sys.inputs.stamp)))
})
#set text(10pt)
#set par(justify: true)
#set math.equation(numbering: "(1)")
#align(center)[#text(17pt, weight: "bold", sys.inputs.title) \\ \\ Test Owner, Test Teammate]
= Method
Each network is trained on the same data for the same number of steps, and is then measured on examples that it has not
seen. The gate multiplies the output of each layer by a learned number, so that the layer gives
$ y = g w x + b $
to the next one. The settings are the same in every run, apart from the seed that draws the first weights,
and the loss is
$ L = p + q - 2 r $
for each example. We tried only small networks on one data set, and cannot say what the gate does for larger ones.
"""
TEX = rb"""\documentclass{article}
\newcommand{\gate}{g}
\begin{document}
\section{Method}
The gate multiplies the output of each layer by a learned number, so that the layer gives
\begin{equation} y = \gate w x + b \end{equation}
to the next one. The settings are the same in every run, and the loss is
\begin{equation} L = p + q - 2 r \end{equation}
for each example.
\end{document}
"""
EQUATIONS = ["y = g w x + b", "L = p + q - 2 r"]
# As it was before its authors added the second equation.
DRAFT = TEX.replace(rb"\begin{equation} L = p + q - 2 r \end{equation}", b"small")


@cache
def pdf_with_equations(title=TITLE, arxiv_id=None):
    """`arxiv_id`, with its version, is stamped on the page."""
    return typeset(PAGE, title=title, stamp=f"arXiv:{arxiv_id} [cs.LG] 12 Jun 2017" if arxiv_id else "")


def as_tar(files):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as archive:
        for name, content in files.items():
            (member := tarfile.TarInfo(name)).size = len(content := force_bytes(content))
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


def as_zip(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def gzipped(content):
    return gzip.compress(content, mtime=0)


TAR, ZIP = as_tar({"main.tex": TEX}), as_zip({"paper/main.tex": TEX})


def give_source(file, content=TEX, name="main.tex"):
    """As a member's upload. Its reading is queued."""
    upload_source(file=file, content=io.BytesIO(content), name=name)


def line_of(paper):
    paper = Paper.objects.get(pk=paper.pk)
    return Standing.of(paper, paper.file).sentence


def tex_of(paper):
    """Of each of its equations, as far as its maths has been read."""
    return [equation["tex"] for equation in maths_of(Paper.objects.get(pk=paper.pk).file).get("equations", [])]
