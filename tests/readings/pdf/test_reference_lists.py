"""Whole reference lists, typeset from entries whose fields are known, and the text that cites them."""

import json
import random

import pytest

from readings.pdf.text import plain
from tests.readings.pdf.test_layouts import cited_in, paper

FAMILIES = ["Owner", "Teammate", "Stranger", "Guest", "Müller", "O’Neil", "Li", "Allen-Smith", "Xu", "Okafor"]
GIVEN = ["Test", "Yuki", "Jean-Pierre", "Ada B.", "Émile"]
OPENINGS = ["Learning", "GateNet: training", "On the limits of", "Fast, small and deep", "Gate2.5 and other"]
SUBJECTS = ["gates", "3D networks", "end-to-end models", "sparse codes", "kernels", "random walks"]
ENDINGS = ["at scale", "for images, text and sound", "without labels", "in 10 steps", "from very few examples"]
PARENTS = {
    "article": [{"type": "periodical", "title": name, "volume": 12} for name in ("Gate Letters", "Phys. Rev. E")],
    "paper": [{"type": "proceedings", "title": "Proceedings of the Ninth Conference on Gates"}],
}
STYLES = [
    "american-chemical-society",
    "american-medical-association",
    "american-psychological-association",
    "association-for-computing-machinery",
    "cell",
    "chicago-author-date",
    "copernicus",
    "elsevier-harvard",
    "elsevier-with-titles",
    "harvard-cite-them-right",
    "ieee",
    "nature",
    "springer-basic-author-date",
    "springer-vancouver",
]


def made_up_entries(seed):
    """In Hayagriva's format, which is YAML and so may be JSON."""
    chance = random.Random(seed)
    titles = chance.sample([f"{a} {b} {c}" for a in OPENINGS for b in SUBJECTS for c in ENDINGS], 16)
    entries = {}
    for at, title in enumerate(titles):
        authors = [f"{family}, {chance.choice(GIVEN)}" for family in chance.sample(FAMILIES, chance.randint(1, 4))]
        entry = {"title": title, "author": authors, "date": 2000 + at}
        kind = chance.choice(["article", "article", "paper", "book"])
        if kind == "book":
            entry |= {"type": "book", "publisher": {"name": "Gate University Press", "location": "Oxford"}}
        else:
            entry |= {"type": "article", "parent": chance.choice(PARENTS[kind]), "page-range": "1998-2005"}
        if kind == "article":
            entry["serial-number"] = {"doi": f"10.1234/j.gates.{chance.randrange(10**8)}"}
        entries[f"work{at}"] = entry
    return entries


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("columns", [1, 2])
def test_a_journals_style_gives_back_what_went_in(read, style, columns):
    entries = made_up_entries(f"{style} {columns}")
    cites = " ".join(f"Work {key[4:]}x showed this before @{key}." for key in entries)
    listed = f'#bibliography(bytes(```{json.dumps(entries)}```.text), title: "References", style: "{style}")'
    found = read(paper(f"= Introduction\nTEXT {cites}\n{listed}", f"#set page(columns: {columns})"))

    references = sorted(found.references, key=lambda reference: reference.year or 0)
    assert [(plain(r.title or ""), r.year) for r in references] == [
        (plain(entry["title"]), entry["date"]) for entry in entries.values()
    ]
    for at, (reference, entry) in enumerate(zip(references, entries.values(), strict=True)):
        assert reference.authors[0].endswith(entry["author"][0].partition(",")[0])
        assert [citation.sentence.split()[1] for citation in reference.citations] == [f"{at}x"]
        if "1234" in reference.raw:
            assert reference.doi == entry["serial-number"]["doi"]


def listing(*entries, text=""):
    numbered = "\n\n".join(rf"\[{number}\] {entry}" for number, entry in enumerate(entries, 1))
    return paper(f"= Introduction\nTEXT {text}\n= References\n{numbered}")


def test_a_link_that_wraps_is_whole_and_stays_out_of_the_title(read):
    lines = ["https://example.", "org/gates/a-very-", "long_pa", "th/index.html"]
    wrapped = r"\ ".join(f'#"{line}"' for line in lines)
    found = read(listing(f"T. Owner. The gate toolkit. {wrapped}, 2019.", "T. Teammate. More gates. Gates, 2020."))
    assert [(r.title, r.year) for r in found.references] == [("The gate toolkit", 2019), ("More gates", 2020)]
    assert "".join(lines) in found.references[0].raw


def test_a_link_that_runs_over_the_gutter_keeps_the_columns_in_order(read):
    link = '#box(width: 1pt, box(width: 300pt)[#"https://example.org/gatesandfencesandwallsandhedgesandditches"])'
    entries = [rf"\[{n}\] T. Owner. Gates of kind {kind}x. Gate Letters, 2019." for n, kind in enumerate("ABCD", 1)]
    listed = f"{entries[0]}\n\n{entries[1]} \\ {link}\n\n{entries[2]}\n#colbreak()\n{entries[3]}"
    found = read(
        paper(f"= Introduction\n{'TEXT ' * 24}\n#pagebreak()\n= References\n{listed}", "#set page(columns: 2)")
    )
    assert [reference.key for reference in found.references] == ["1", "2", "3", "4"]
    assert found.references[1].raw.endswith("ditches")


def test_identifiers_that_are_only_linked_are_found(read):
    found = read(
        listing(
            'T. Owner. #link("https://doi.org/10.1234/gates.1")[Old gates]. Gate Letters, 2019.',
            'T. Owner. #link("https://arxiv.org/abs/2001.00001")[New gates]. Preprint, 2020.',
            'T. Owner. #link("https://example.org/10.1234/gates.3")[Other gates]. Gate Letters, 2021.',
        )
    )
    assert [(r.doi, r.arxiv_id) for r in found.references] == [
        ("10.1234/gates.1", None),
        (None, "2001.00001"),
        (None, None),
    ]


def test_a_dash_stands_for_the_authors_before(read):
    found = read(listing("T. Owner and T. Guest, _Old gates_, Gates 1 (2019), 1–9.", "———, _New gates_, Gates (2020)."))
    assert found.references[1].title == "New gates"
    assert found.references[1].authors == ("T. Owner", "T. Guest")


def test_others_may_join_the_author_that_a_dash_stands_for(read):
    found = read(listing("Owner, Test, “Old gates,” _Gates_, 2019.", "——— and Test Guest, “New gates,” _Gates_, 2020."))
    assert [(r.title, r.authors) for r in found.references] == [
        ("Old gates", ("Test Owner",)),
        ("New gates", ("Test Owner", "Test Guest")),
    ]


def test_names_in_mixed_forms_end_at_an_italic_title(read):
    names = ["Test Owner and Test Guest", "Test Guest", "T. Owner, Test Guest, Test E, and Test Stranger"]
    found = read(listing(*(f"{some}, _Gates in a field_, Gate Letters 1 (2019), 1–9." for some in names)))
    assert [(r.title, len(r.authors)) for r in found.references] == [("Gates in a field", n) for n in (2, 1, 4)]


def test_superscripts_that_stand_on_the_baseline_are_citations(read):
    """A font's own superscripts are digits like any other, as far as the PDF says."""
    entries = [f"T. Owner. Gates of kind {kind}x. Gate Letters, 2019." for kind in "ABCD"]
    found = read(listing(*entries, text="Gates help1,2. Fences hinder3. We ran 4 tests."))
    assert cited_in(found) == [["Gates help1,2."], ["Gates help1,2."], ["Fences hinder3."], []]


def test_a_link_tells_two_works_of_one_author_and_year_apart(read):
    found = read(
        paper("""= Introduction
TEXT Fences help (#link(<fences>)[Owner, 2019]). Gates help (#link(<gates>)[Owner, 2019]).
= References
#set par(spacing: 1.4em)
#block[Test Owner. 2019. Gates do help. In Proceedings of the First Long Meeting on Gates and on Other Small Parts of
Networks, pages 1–9.] <gates>
#block[Test Owner. 2019. Fences do help. In Proceedings of the First Long Meeting on Gates and on Other Small Parts of
Networks, pages 10–19.] <fences>""")
    )
    assert cited_in(found) == [["Gates help (Owner, 2019)."], ["Fences help (Owner, 2019)."]]
