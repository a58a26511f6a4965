"""Papers set in other ways than the usual test paper."""

import pytest

from tests.support.pdfs import typeset

TEXT = "Each network is trained on the same data, and is then measured on examples that it has not seen before. " * 4
START = """
#set text(10pt)
#set par(justify: true)
#set heading(bookmarked: false)
#align(center, text(18pt)[A Study of Gates])
"""


def paper(body, setup=""):
    return typeset(setup + START + body.replace("TEXT", TEXT))


def test_running_heads_and_line_numbers_are_not_text(read):
    setup = '#set page(header: [Journal of Gates, 2021], numbering: "1")\n#set par.line(numbering: "1")\n'
    found = read(paper("= Introduction\nTEXT\n#pagebreak()\nTEXT\n#pagebreak()\n= Methods\nTEXT", setup))
    assert found.page_texts[1] == TEXT.strip()
    assert found.year == 2021


def test_ligatures_and_broken_words_are_mended(read):
    body = (
        r"= Introduction" "\n" r"TEXT An eﬃcient atten-\ tion is graph-\ based, and long-\ term like a long-term plan."
    )
    assert "An efficient attention is graph-based, and long-term like" in read(paper(body)).page_texts[0]


def test_an_accent_drawn_by_itself_joins_its_letter(read):
    assert "Schölkopf" in read(paper("TEXT Sch#box(width: 0pt, move(dx: 0.5pt)[¨])olkopf")).page_texts[0]


@pytest.mark.parametrize(
    "byline",
    [
        "Test Owner#super(typographic: false)[1,2], Test Teammate#super(typographic: false)[†]",
        "Test Owner #h(1em) Test Teammate",
        "Test Owner, _Senior Member, IEEE_, and Test Teammate, _Fellow, IEEE_",
        r"TEST OWNER, Gate University, New Zealand \ TEST TEAMMATE, Gate University, New Zealand",
        r"#grid(columns: (1fr, 1fr))[Test Owner \ Gate University \ New York][Test Teammate \ Gate Labs \ Hong Kong]",
    ],
)
def test_authors_are_told_from_marks_and_addresses(read, byline):
    assert read(paper(f"{byline}\n= Abstract\nTEXT\n= Introduction\nTEXT")).authors == ("Test Owner", "Test Teammate")


def test_roman_headings_in_capitals_with_run_in_parts_and_an_appendix(read):
    found = read(
        paper("""
*Abstract*—We gate LSTM layers. TEXT
#let head(title) = align(center, block(above: 1.5em, title))
#head[I. INTRODUCTION]
TEXT
#head[II. GATES IN THE LSTM]
_A. Small gates_

TEXT

*Limitations.* TEXT
#head[III. SUMMARY]
TEXT
#head[REFERENCES]
\\[1\\] T. Owner, “Gates, old and new,” in _Proc. Gates_, 2019, pp. 1–9.
#head[APPENDIX]
TEXT""")
    )
    assert found.abstract.startswith("We gate LSTM layers.")
    assert [(s.number, s.title, s.role) for s in found.sections] == [
        ("", "Abstract", "abstract"),
        ("I", "Introduction", "introduction"),
        ("II", "Gates in the LSTM", None),
        ("A", "Small gates", None),
        ("", "Limitations", "limitations"),
        ("III", "Summary", "conclusion"),
        ("", "References", "references"),
        ("", "Appendix", "appendix"),
    ]
    assert [reference.raw[-12:] for reference in found.references] == ["19, pp. 1–9."]


def cited_in(found):
    return [[citation.sentence for citation in reference.citations] for reference in found.references]


@pytest.mark.parametrize("style", ["hanging-indent: 1em, spacing: 0.65em", "spacing: 1.4em"])
def test_author_year_lists_and_their_citations(read, style):
    found = read(
        paper(f"""= Introduction
TEXT Gates help (Owner et al., 2019b; Teammate, 2020). Owner and Teammate (2019a) disagree.
= References
#set par({style})
Test Owner and Test Teammate. 2019a. Gates do not help. In Proceedings of the First Long Meeting on Gates and on
Other Small Parts of Networks, pages 1–9.

Test Owner, Test Teammate, and Test Stranger. 2019b. Gates help after all. In Proceedings of the Second Long Meeting on
Gates and on Other Small Parts of Networks.

Test Teammate. 2020. More gates. Journal of Gates.""")
    )
    assert [r.title for r in found.references] == ["Gates do not help", "Gates help after all", "More gates"]
    both = "Gates help (Owner et al., 2019b; Teammate, 2020)."
    assert cited_in(found) == [["Owner and Teammate (2019a) disagree."], [both], [both]]


@pytest.mark.parametrize(
    ("keys", "marker"),
    [
        (("[1]", "[2]", "[3]", "[4]"), r" \[1–3\]"),
        (("1\\.", "2\\.", "3\\.", "4\\."), "#super(typographic: false)[1–3]"),
        (("[Own19]", "[OT+20]", "[Tea21]", "[Str22]"), r" \[Own19, OT#super(typographic: false)[+]20, Tea21\]"),
    ],
)
def test_labelled_lists_and_their_citations(read, keys, marker):
    entries = "\n\n".join(f"{key} T. Owner. Gates of kind {'ABCD'[at]}x. Journal, 2019." for at, key in enumerate(keys))
    found = read(paper(f"= Introduction\nTEXT Gates help{marker}. They lie in \\[0, 4\\].\n= References\n{entries}"))
    assert [len(sentences) for sentences in cited_in(found)] == [1, 1, 1, 0]
    assert found.references[3].title == "Gates of kind Dx"


@pytest.mark.parametrize("label", [r"\[{}\] ", "#super(typographic: false)[{}]"])
def test_a_list_with_no_heading_is_found(read, label):
    entries = "\n\n".join(f"{label.format(n)}T. Owner, Phys. Rev. {n}, 26 (195{n})." for n in (1, 2, 3))
    found = read(
        paper(f"= Introduction\nTEXT Gates help.{label.format(2)}\n#pagebreak()\nTEXT\n\n#text(8pt)[{entries}]")
    )
    assert [(entry.year, len(entry.citations)) for entry in found.references] == [(1951, 0), (1952, 1), (1953, 0)]


def test_footnotes_are_no_reference_list(read):
    notes = "\n\n".join(f"#super(typographic: false)[{n}]See the appendix for more." for n in (1, 2, 3))
    assert read(paper(f"= Introduction\nTEXT\n#pagebreak()\nTEXT\n\n#text(8pt)[{notes}]")).references == ()


def test_a_lettered_note_mark_is_not_part_of_the_title(read):
    marked = START.replace("Gates]", "Gates#super(typographic: false)[a)]]")
    assert read(typeset(f"{marked}\n= Introduction\n{TEXT}")).title == "A Study of Gates"


def test_a_dotless_i_does_not_stop_the_reading(read):
    assert read(paper("= Introduction\nTEXT See Fıgure 1.")).title == "A Study of Gates"


def test_each_caption_gets_its_own_body(read):
    found = read(
        paper("""= Introduction
TEXT Figures 1–3 show it.

Table 1 shows the same, and this sentence is no caption.
#show figure.where(kind: table): set figure.caption(position: top)
#figure(table(columns: (60pt, 60pt), rows: 20pt, [a], [1], [b], [2]), caption: [Scores.])
#v(12pt)
#figure(rect(width: 200pt, height: 70pt), caption: [Under a table.])
#grid(
  columns: (1fr, 1fr), align: bottom,
  figure(rect(width: 100pt, height: 50pt), caption: [Left.]),
  figure(rect(width: 150pt, height: 80pt), caption: [Right.]),
)
TEXT

*Algorithm 1* Gating
#block(width: 100%, height: 90pt, above: 6pt, inset: 6pt, stroke: (y: 0.6pt))[Require: TEXT]
TEXT""")
    )
    drawn = {
        "Scores.": (120, 40),
        "Under a table.": (200, 70),
        "Left.": (100, 50),
        "Right.": (150, 80),
        "Gating": (454, 90),
    }
    assert sizes_of(found) == {caption: pytest.approx(size, abs=4) for caption, size in drawn.items()}
    assert [len(exhibit.mentions) for exhibit in found.exhibits] == [1, 1, 1, 1, 0]


def sizes_of(found):
    """Each exhibit's width and height in points, less its padding."""
    sizes = {}
    for exhibit in found.exhibits:
        (x0, y0, x1, y1), (width, height) = exhibit.box, found.page_sizes[exhibit.page - 1]
        sizes[exhibit.caption] = (x1 - x0) * width - 5, (y1 - y0) * height - 5
    return sizes


def test_a_header_that_tables_repeat_at_the_top_of_pages_is_no_running_head(read):
    table = "#figure(table(columns: (60pt, 60pt), rows: 20pt, [Method], [Score], [a], [1]), caption: [Run {}.])\nTEXT"
    pages = ["= Introduction\nTEXT", *["TEXT"] * 5, *map(table.format, "ABC")]
    sizes = sizes_of(read(paper("\n#pagebreak()\n".join(pages))))
    assert sizes == {f"Run {run}.": pytest.approx((120, 40), abs=4) for run in "ABC"}
