"""Which headings are a paper's sections."""

import io
import re

import pytest
from pypdf import PdfWriter
from pypdf.generic import Destination, Fit

from readings.pdf.report import report
from tests.support.pdfs import typeset

TEXT = "Each network is trained on the same data, and is then measured on examples that it has not seen before. " * 3
START = """
#set text(10pt)
#set par(justify: true)
#let big(title) = block(above: 1.5em, text(12pt, strong(title)))
#let small(title) = block(above: 1.5em, strong(title))
#align(center, text(18pt)[A Study of Gates])
"""
NAMES = ["Introduction", "Gates", "Conclusion"]
NUMBERED = ["#big[1 Introduction]", "#big[2 Gates]", "#big[3 Conclusion]"]


def paper(*headings):
    return typeset(START + "".join(f"{heading}\n{TEXT}\n\n" for heading in headings))


def changed(content, change):
    writer = PdfWriter(clone_from=io.BytesIO(content))
    change(writer)
    writer.write(saved := io.BytesIO())
    return saved.getvalue()


@pytest.fixture
def headings(read):
    return lambda content: report(read(content))["headings"]


@pytest.mark.parametrize("section", ["#align(center, big[{}])", "#big(upper[{}])"])
def test_subsections_may_differ_only_in_their_place_or_case(read, section):
    first, second, last = (section.format(name) for name in NAMES)
    found = read(paper(first, second, "#big[Small ones]", "#big[Results]", last))
    assert [(s.title, s.level) for s in found.sections] == [
        ("Introduction", 1),
        ("Gates", 1),
        ("Small ones", 2),
        ("Results", 2),
        ("Conclusion", 1),
    ]


@pytest.mark.parametrize(
    "inserted", ["#big[Small ones]", "#big[2.1 References]", "#big[2.1 Appendices]", "#big[Table 1. Scores]"]
)
def test_what_stands_between_numbered_sections_is_no_section(headings, inserted):
    assert headings(paper(*NUMBERED[:2], inserted, NUMBERED[2])) == NAMES


def test_numbered_steps_within_unnumbered_sections(headings):
    steps = [f"#small[{n}. Step {'ABCD'[n - 1]}x]" + "\n#pagebreak()" * (n % 2) for n in (1, 2, 3, 4)]
    assert headings(paper("#big[Introduction]", "#big[Gates]", *steps, "#big[Conclusion]")) == NAMES


def test_a_checklist_after_the_references_does_not_outnumber_the_sections(headings):
    items = [f"#pagebreak()\n#small[{n}. Question {'ABCDEFGHIJ'[n - 1]}x]" for n in range(1, 11)]
    assert headings(paper(*NUMBERED, "#big[References]", *items)) == NAMES


def test_a_table_of_contents_gives_no_headings(read):
    entries = [f"#big[{n} {name} #h(1fr) 2]" for n, name in enumerate([*NAMES, "References"], 1)]
    found = read(paper("#big[Contents]\n" + "\n".join(entries) + "\n#pagebreak()\n" + NUMBERED[0], *NUMBERED[1:]))
    assert [(s.title, s.page) for s in found.sections] == [("Contents", 1), *((name, 2) for name in NAMES)]


@pytest.mark.parametrize(
    ("closing", "counted"),
    [
        (["#big[Limitations]", "#big[CRediT authorship contribution statement]"], ["Limitations"]),
        (["#big[4 Funding Liquidity]", "#big[Funding]"], ["Funding Liquidity"]),
        (["#big[References]", "#big[Limitations]"], []),
        (["#big[Core Contributors]"], []),
        (["#block(stroke: 1pt, inset: 1em)[#big[Prompt Template] Think.]", "#big[Outlook]"], ["Outlook"]),
        (["#big[4 Q&A]"], ["Q&A"]),
        (["#big[A #h(1em) Limitations]", "#big[B #h(1em) Proofs]", "#big[References]"], []),
    ],
)
def test_the_body_ends_before_statements_and_appendices(headings, closing, counted):
    assert headings(paper(*NUMBERED, *closing)) == NAMES + counted


def test_methods_after_the_references_are_no_appendix(headings):
    names = ["Results", "Discussion", "References", "Methods"]
    assert headings(paper(*(f"#big[{name}]" for name in names))) == ["Results", "Discussion", "Methods"]


def test_an_outline_with_one_level_does_not_make_sections_of_subsections(headings):
    def add_outline(writer):
        for name in "Introduction", "Gates", "Small ones", "Conclusion":
            writer.add_outline_item(title=name, page_number=0)

    content = paper("#big[Introduction]", "#big[Gates]", "#small[Small ones]", "#big[Conclusion]")
    assert headings(changed(content, add_outline)) == NAMES


def add_targets(writer, first=1):
    for number, page in enumerate(writer.pages, first):
        place = Destination(f"section.{number}", page.indirect_reference, Fit.xyz(70, page.mediabox.top - 70))
        writer.add_named_destination_object(place)


def test_a_section_may_be_numbered_0(headings):
    content = paper(*(f"#pagebreak(weak: true)\n#big[{n} {name}]" for n, name in enumerate(NAMES)))
    assert headings(changed(content, lambda writer: add_targets(writer, first=-1))) == NAMES


def test_the_targets_that_latex_leaves_say_which_numbers_are_sections(headings):
    steps = [f"#big[{n} Step {'ABCD'[n - 1]}x]" for n in (1, 2, 3, 4)]
    content = paper("#small[1 Doors]", *steps[:2], "#pagebreak()\n#small[2 Gates]", *steps[2:])
    assert headings(content) != ["Doors", "Gates"]
    assert headings(changed(content, add_targets)) == ["Doors", "Gates"]


def test_capitals_are_recased_around_symbols_and_apostrophes(headings):
    content = paper("#big[1 INTRODUCTION]", "#big[2 AREN’T GATES ENOUGH?]", "#big[3 THE FIXED p CASE]")
    assert headings(content) == ["Introduction", "Aren’t Gates Enough?", "The Fixed p Case"]


def test_a_heading_in_small_capitals_may_wrap(headings):
    def heading(*lines):
        sized = (re.sub(r"[a-z]+", lambda small: f"#text(9.6pt)[{small[0].upper()}]", line) for line in lines)
        return "#block(above: 1.5em, text(12pt)[" + r" \ ".join(sized) + "])"

    content = paper(heading("1 Introduction"), heading("2 Gates That Open", "onto Many Doors"), heading("3 Conclusion"))
    assert headings(content) == ["Introduction", "Gates That Open Onto Many Doors", "Conclusion"]


def test_recasing_leaves_an_appendix_its_letter(read):
    found = read(paper("#big[1 INTRODUCTION]", "#big[2 GATES]", "#big[REFERENCES]", "#big[APPENDIX A: A PROOF]"))
    assert found.sections[-1].title == "Appendix A: A Proof"


@pytest.mark.parametrize(
    "numbers", [("I", "II", "III"), ("§1", "§2", "§3"), ("Section 1:", "Section 2:", "Section 3:")]
)
def test_ways_to_number_sections(headings, numbers):
    assert headings(paper(*(f"#big[{n} {name}]" for n, name in zip(numbers, NAMES, strict=True)))) == NAMES


def test_a_heading_at_the_top_of_a_page_with_numbered_lines(headings):
    manuscript = "#set par(leading: 1.4em)\n#set par.line(numbering: n => text(6pt)[#n])\n"
    sections = [f"{heading}\n{TEXT * 2}\n#pagebreak(weak: true)\n" for heading in NUMBERED]
    assert headings(typeset(START + manuscript + "".join(sections) + "#big[References]\n" + TEXT)) == NAMES
