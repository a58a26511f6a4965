import pytest

from readings import latex, maths, pdf
from readings.latex.source import check
from readings.maths.reading import read
from readings.pdf.paper import read_paper
from tests.support.making import make_paper_with_pdf
from tests.support.sources import pdf_with_equations


@pytest.fixture
def no_children(monkeypatch):
    """The same readers, without the start of a process for each file."""
    monkeypatch.setattr(pdf, "extract", read_paper)
    monkeypatch.setattr(maths, "read_maths", read)
    monkeypatch.setattr(latex, "check_source", check)


@pytest.fixture
def paper(owner):
    """Its PDF was uploaded, and it has not been opened."""
    return make_paper_with_pdf(owner, pdf=pdf_with_equations())
