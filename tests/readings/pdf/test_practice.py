import pytest
from pypdf import PdfReader

from notes.exchange.examples.practice.build import HERE, results
from readings.pdf import extract
from tests.support.words import words_in

PRACTICE = HERE / "practice.pdf"


@pytest.fixture(scope="module")
def found():
    return extract(PRACTICE)


def test_extraction_finds_every_part(found):
    assert found.title == "How the Softmax Saturates When Attention Is Not Scaled"
    assert found.authors == ("The threepass project",)
    assert "model-written" in found.page_texts[0]
    roles = ["abstract", "introduction", None, None, "limitations", "conclusion", "references"]
    assert [section.role for section in found.sections] == roles
    assert [(exhibit.kind, len(exhibit.mentions)) for exhibit in found.exhibits] == [("figure", 1), ("table", 1)]
    assert [len(reference.citations) for reference in found.references] == [1] * 5
    assert (found.references[2].title, found.references[2].arxiv_id) == ("Attention is all you need", "1706.03762")
    assert [hedge.kind for hedge in found.hedges] == ["believed", "speculated", "speculated"]


def test_the_table_prints_what_the_script_computes(found):
    table, computed = found.exhibits[1], results()
    printed = [float(word) for word in words_in(PRACTICE, table.page, table.box) if word[0].isdigit()]
    expected = [value for scaling in ("none", "full", "root") for cell in computed[scaling]["512"] for value in cell]
    assert printed == pytest.approx(expected, abs=6e-5)


def test_only_freely_licensed_fonts_are_embedded():
    fonts = [font.get_object() for page in PdfReader(PRACTICE).pages for font in page["/Resources"]["/Font"].values()]
    assert {font["/BaseFont"].split("+")[1].split("-")[0] for font in fonts} == {"LibertinusSerif", "NewCMMath"}
