"""The title, the authors, the abstract and the link to the code."""

import io
import random

import pytest
from pypdf import PdfWriter

from readings.pdf.byline import pieces_of
from tests.support.pdfs import typeset

TEXT = "Each network is trained on the same data, and is then measured on examples that it has not seen before. " * 4
SUMMARY = "We show that a small gate lowers the error of a network, and that it costs next to nothing to compute. " * 3
NAME = "A Study of Gates in Small Networks"
SETUP = """
#set text(10pt, hyphenate: false)
#set par(justify: true)
#set heading(bookmarked: false)
#set super(typographic: false)
"""
TITLE = f"#align(center, text(15pt)[{NAME}])"
BYLINE = "Ada Quill#super[1], Bo Yang#super[2]"
BOTH = ("Ada Quill", "Bo Yang")


def paper(title=TITLE, byline=BYLINE, abstract=f"= Abstract\n{SUMMARY}", body="", setup=""):
    parts = SETUP, setup, title, f"#align(center)[{byline}]", abstract, "= Introduction", TEXT, body
    return typeset("\n\n".join(parts))


@pytest.mark.parametrize(
    "parts",
    [
        {"byline": BYLINE + "\n\n#v(40pt)\n#text(24pt)[*Gate Finder*]"},
        {"byline": BYLINE + "\n\n#v(40pt)\n#text(24pt)[*what goes into a gate*]"},
        {"title": f"#text(26pt)[*Nimbus*]\n\n{TITLE}"},
    ],
)
def test_a_logo_or_a_label_is_not_the_title(read, parts):
    found = read(paper(**parts))
    assert (found.title, found.authors) == (NAME, BOTH)


@pytest.mark.parametrize("title", [NAME, "Nimbus Technical Report", "Gate Everything"])
def test_a_letterhead_is_not_the_title_of_a_report_that_a_team_signs(read, title):
    top = f"#text(22pt)[Nimbus Seed]\n\n#align(center, text(16pt)[*{title}*])"
    found = read(paper(top, byline="*Gate Team*"))
    assert (found.title, found.authors) == (title, ("Gate Team",))


@pytest.mark.parametrize("byline", ["Ada Quill", BYLINE])
def test_a_short_title_in_the_corner_is_no_letterhead(read, byline):
    assert read(paper("#text(22pt)[*Gate Nets*]", byline=f"#text(15pt)[{byline}]")).title == "Gate Nets"


def test_the_first_of_several_blocks_of_authors_is_no_title(read):
    byline = r"#text(12pt)[Ada Quill \ Two Sigma \ New Haven, USA #v(10pt) Bo Yang \ Two Sigma \ New Haven, USA]"
    assert read(paper("#align(center, text(15pt)[*Gate Nets*])", byline)).title == "Gate Nets"


def test_a_title_goes_on_after_its_colon_in_another_size(read):
    title = r"#align(center)[#text(22pt)[*GateNet:*] \ #text(15pt)[Gates in Small Networks]]"
    assert read(paper(title)).title == "GateNet: Gates in Small Networks"


def test_a_short_title_is_no_logo(read):
    title = "#align(center)[#text(22pt)[Gate Nets]\n\n#text(13pt)[What a small gate can do for you]]"
    assert read(paper(title)).title == "Gate Nets"


@pytest.mark.parametrize(
    ("printed", "title"),
    [
        ("Gates in Nets#super[⋆]", "Gates in Nets"),
        ("Gates in Nets#super[?]", "Gates in Nets"),  # as TeX's star reads in a font with no map to Unicode
        ("Gates in Nets#super[☆,☆☆]", "Gates in Nets"),
        ("GateNet#super[∗]: Gates in Nets", "GateNet: Gates in Nets"),
        ("Gates in Nets#footnote[With thanks.]", "Gates in Nets"),
        ("Gates in R#super[3]", "Gates in R3"),
        ("Faster Than A#super[∗]", "Faster Than A∗"),
        ("Do Gates Help?", "Do Gates Help?"),
        (
            "G#h(0.18em)#text(0.8em)[ATE]#h(0.18em)N#h(0.18em)#text(0.8em)[ET]:#h(0.4em)A#h(0.4em)Study",
            "GATENET: A Study",
        ),
    ],
)
def test_a_title_loses_its_note_marks_and_false_spaces(read, printed, title):
    assert read(paper(f"#align(center, text(15pt)[{printed}])")).title == title


def test_the_metadata_spells_a_title_that_is_printed_in_capitals(read):
    setup = '#set document(title: "GateNet for LLMs")'
    assert read(paper("#text(15pt)[GATENET FOR LLMS]", setup=setup)).title == "GateNet for LLMs"


@pytest.mark.parametrize(
    "byline",
    [
        "TECHNICAL REPORT\n\n*Ada Quill* #h(1em) *Bo Yang*",
        "_Extended Remix_\n\n" + BYLINE,
        "Ada Quill, _Graduate Student Member, IEEE_, and Bo Yang _Life Fellow, IEEE_",
        r"Ada Quill, _Senior_ \ _Member, IEEE_, and Bo Yang",
        "Ada Quill, MD, PhD; Bo Yang MD",
        "Ada Quill / Bo Yang",
        r"_Sir_ Ada Quill, Bo “Jim” Yang",
        r"*Core Contributors:* Ada Quill, Bo Yang",
        r"Ada Quill#super[♠], Bo Yang#super[♡] \ Two Sigma#super[♠], Gate Research#super[♡]",
        "Ada Quill, Bo Yang\n\nNimbus\n\nHugging Face #h(1em) Live Demo",
        "#text(spacing: 0.6em)[Ada Quill]\n\n_Gate University_\n\n#text(spacing: 0.6em)[Bo Yang]\n\n_Two Sigma_",
        BYLINE + r" \ #super[1]Two Sigma #h(3em) #super[2]Blue Harbour",
        BYLINE + "\n\nTwo Sigma, Blue Harbour",
        "Ada Quill #h(1em) Bo Yang\n\nETH Zurich",
        r"Ada Quill #h(1em) Bo Yang \ Blue Harbour \ `team@example.org`",
        r"#grid(columns: (1fr, 1fr))[Ada Quill \ Two Sigma \ `a@example.org`][Bo Yang \ Big Sky \ `b@example.org`]",
        r"Ada Quill, Academy of Gates, New Haven \ Bo Yang, Gate University, Hong Kong",
        "Ada Quill, Gate University; Bo Yang, Gate Labs",
        r"Ada Quill#super[1], Bo \ Yang#super[2]",
        "#super[1]Ada Quill, #super[2]Bo Yang \\ #super[1]Two Sigma",
        r"#grid(columns: (1fr, 1fr))[1#super[st] Ada Quill \ _Two Sigma_][2#super[nd] Bo Yang \ _Big Sky_]",
        "Ada Quill\n\n_Gate University_\n\n#text(8pt)[AND] Bo Yang\n\n_Two Sigma_",
    ],
)
def test_only_people_are_authors(read, byline):
    assert read(paper(byline=byline)).authors == BOTH


@pytest.mark.parametrize(
    ("byline", "authors"),
    [
        (r"*Ada Quill#super[1]* \ Bo Yang#super[1], Cy Street#super[2]", (*BOTH, "Cy Street")),
        (
            "Andrew Senior, Sang Uk Lee and Mary Ann M. de Souza",
            ("Andrew Senior", "Sang Uk Lee", "Mary Ann M. de Souza"),
        ),
        ("JAN VAN DER BERG and ANN MCGATE, Gate University, USA", ("Jan van der Berg", "Ann McGate")),
        ("Nimbus-AI \\ `research@example.org`", ("Nimbus-AI",)),
        ("Ada Quill#super[1], DonglaiWei#super[2]", ("Ada Quill", "Donglai Wei")),
        ("Ada Quill#super[1], Mausam#super[2], Bo Yang#super[1]", ("Ada Quill", "Mausam", "Bo Yang")),
        ("Ada Quill#super[1], cy street#super[2], Bo Yang#super[1]", ("Ada Quill", "cy street", "Bo Yang")),
        (r"Ada Quill, Mary Ann van \ der Berg, Bo Yang", ("Ada Quill", "Mary Ann van der Berg", "Bo Yang")),
        ("Jan op de Berg and Hal Dupré III", ("Jan op de Berg", "Hal Dupré")),
        (
            r"Ada Quill, _Senior_ \ _Member, IEEE_, Cy Street, _Senior Member, IEEE_, Bo \ Yang, Di Rao",
            ("Ada Quill", "Cy Street", "Bo Yang", "Di Rao"),
        ),
        ("Gate Team, Nimbus#super[1]", ("Gate Team",)),
        ("Anonymous Authors \\ Nimbus", ()),
        ("Gate University", ()),
    ],
)
def test_unusual_bylines(read, byline, authors):
    assert read(paper(byline=byline)).authors == authors


@pytest.mark.parametrize(
    ("stated", "byline", "authors"),
    [
        (BOTH, "Ada Quill #h(1em) Bo Yang\n\nBig Sky", BOTH),
        ((*BOTH, "Mausam"), "Ada Quill Bo Yang Mausam", (*BOTH, "Mausam")),
        (("Ada Quill",), BYLINE, BOTH),
        (("Template Maker", "Someone Else"), BYLINE, BOTH),
    ],
)
def test_the_metadata_names_the_authors_if_the_page_agrees(read, stated, byline, authors):
    names = "".join(f'"{name}", ' for name in stated)
    assert read(paper(byline=byline, setup=f"#set document(author: ({names}))")).authors == authors


def test_malformed_metadata_does_not_cost_the_title_that_is_stated_beside_it(read):
    writer = PdfWriter(clone_from=io.BytesIO(paper("#text(15pt)[GATENET]", setup='#set document(title: "GateNet")')))
    writer.xmp_metadata = b"<not xml"
    writer.write(saved := io.BytesIO())
    assert read(saved.getvalue()).title == "GateNet"


def test_any_text_is_cut_into_pieces_of_itself():
    chance = random.Random(1)
    parts = ["Ada", "van", "Member", "IEEE", "and", "PhD", ",", ";", "#", "†", ".", " ", " ", "-", "by", "É"]
    for _ in range(2000):
        text = "".join(chance.choices(parts, k=chance.randrange(12)))
        for piece in pieces_of(text):
            assert piece.text.strip()
            assert piece.text.replace(" ", "") in text.replace(" ", "")


HISTORY = r"""_Article history:_ \ Received 3 May 2021 \ Received in its revised form on 9 June 2021 \
Accepted 2 July 2021 \ _Keywords:_ \ Gates"""
CONTENTS = "\n\n".join(f"{n} Part {'ABC'[n - 1]}x #box(width: 1fr, repeat[. ]) {n}" for n in (1, 2, 3))


@pytest.mark.parametrize(
    "abstract",
    [
        f"#grid(columns: (1fr, 2fr), gutter: 1.2em)[A R T I C L E I N F O][A B S T R A C T]"
        f"[#text(7pt)[{HISTORY}]][{SUMMARY}]",
        f"#grid(columns: (1fr, 2fr), gutter: 2em)[{HISTORY}][{SUMMARY}]",
        f"= Abstract\n{SUMMARY}\n\n© 2021 Gate Press. All rights reserved.",
        "#align(center, emph[the unit for the study of gates \\ and of all that opens or shuts \\ in the town])"
        f"\n\n(Dated: May 3, 2021)\n\n{SUMMARY}",
        f"= Abstract\n{SUMMARY} © 2021 Gate Press",
        f"= Abstract\n{SUMMARY}\n\nContents\n\n{CONTENTS}",
        f"= Abstract\n{SUMMARY}\n#pagebreak()\n{CONTENTS}",
        f"= Abstract\n{SUMMARY}\n\nAdditional Key Words and Phrases: gates",
    ],
)
def test_the_abstract_is_told_from_what_stands_around_it(read, abstract):
    found = read(paper(abstract=abstract))
    assert (found.abstract, found.authors) == (SUMMARY.strip(), BOTH)


OURS, THEIRS = "https://github.com/quill/gates", "https://github.com/other/doors"
LATE = "#pagebreak()\n#pagebreak()\n"


def test_an_abstract_keeps_a_last_line_that_a_link_fills_in_another_size(read):
    found = read(paper(abstract=f"= Abstract\n{SUMMARY} \\ See #text(11pt)[{OURS}]."))
    assert (found.abstract, found.code_links) == (f"{SUMMARY}See {OURS}.", (OURS,))


@pytest.mark.parametrize(
    ("sentence", "links"),
    [
        (f"The official code is available at {OURS}.", (OURS,)),
        (f"Gates beat all baselines, and we use little code: {OURS}.", (OURS,)),
        (f"Code, built on earlier work, is at {OURS}.", (OURS,)),
        (f"We present GateNet ({OURS}), which is small.", (OURS,)),
        (f"Unlike Doors ({THEIRS}), gates are cheap.", ()),
        (f"We tune Doors ({THEIRS}) and share the result at {OURS}.", (OURS,)),
        (f"It is based on {THEIRS}.", ()),
    ],
)
def test_a_link_in_the_abstract_is_the_papers_own_unless_it_is_given_in_passing(read, sentence, links):
    assert read(paper(abstract=f"= Abstract\n{SUMMARY} {sentence}")).code_links == links


@pytest.mark.parametrize(
    ("parts", "links"),
    [
        ({"body": f"We compare with Doors ({THEIRS}). Our code is available at {OURS}."}, (OURS,)),
        ({"body": f"We use the implementation available at {THEIRS}."}, ()),
        ({"body": f"For Doors, we run the code released at {THEIRS}."}, ()),
        ({"body": f"Our implementation uses Doors, available at {THEIRS}."}, ()),
        ({"body": f"We open-source GateNet at {OURS}."}, (OURS,)),
        ({"body": f"The code for our method and all baselines is available at {OURS}."}, (OURS,)),
        ({"body": f"{LATE}All source code can be accessed at {OURS}."}, (OURS,)),
        ({"body": f"Our code is based on {THEIRS}."}, ()),
        ({"body": f"The code of DoorNet is available at {THEIRS}."}, ()),
        ({"body": f"Training takes a day.#footnote[{THEIRS}]"}, ()),
        ({"body": f"We release all code and models.#footnote[{OURS}]"}, (OURS,)),
        ({"body": f"Gates help.#footnote[Code and models: {OURS}]"}, (OURS,)),
        ({"body": f"{LATE}The code we used to train the models is available at {OURS}."}, (OURS,)),
        ({"body": f"{LATE}Doors \\[4\\] are the usual choice. The code is available at {THEIRS}."}, ()),
        ({"abstract": f"= Abstract\n{SUMMARY} See {OURS}."}, (OURS,)),
        ({"byline": f'{BYLINE} \\ #link("{OURS}")[Code]', "body": f'#link("{THEIRS}")[Doors]'}, (OURS,)),
        ({"byline": f'{BYLINE} \\ #link("{OURS}_v2")[github.com/quill/gates v2]'}, (f"{OURS}_v2",)),
    ],
)
def test_only_a_repository_that_the_paper_gives_as_its_own_is_its_code(read, parts, links):
    assert read(paper(**parts)).code_links == links
