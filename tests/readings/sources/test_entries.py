"""What an entry keeps, and how the rest is named."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readings.sources.bibliography import read_bibliography

PUBMED = """PMID- 12345678
OWN - NLM
IS  - 1234-5678 (Electronic)
VI  - 12
IP  - 3
DP  - 2020 May 7
TI  - Gates in the cortex: a title that runs
      over two lines.
PG  - 1234-56
LID - S0000 [pii]
LID - 10.1000/Gates.1 [doi]
AB  - It gates.
FAU - van der Berg, Anna B
AU  - van der Berg AB
AD  - A university.
CN  - The Gates Study
FAU - Doe, John Jr
AU  - Doe J Jr
AU  - Roe R
TA  - J Gates
JT  - Journal of gates
MH  - *Cortex/physiology
OT  - gates

PMID- 23456789
DP  - 2019
TI  - A chapter
BTI - A book
FED - Roe, Rita
ED  - Roe R
"""


def read(text):
    return read_bibliography(text.encode())


def ris(lines):
    bibliography = read(f"TY  - JOUR\nTI  - T\n{lines}\nER  - ")
    assert bibliography.problems == []
    return bibliography.entries[0]


def test_pubmed():
    bibliography = read(PUBMED)
    article, chapter = (entry.record for entry in bibliography.entries)
    assert article.title == "Gates in the cortex: a title that runs over two lines."
    assert article.authors == ("Anna B van der Berg", "The Gates Study", "John Doe Jr", "R Roe")
    assert (article.year, article.venue, article.pages) == (2020, "Journal of gates", "1234–1256")
    assert (article.doi, article.bibtex_fields["pmid"]) == ("10.1000/gates.1", "12345678")
    assert bibliography.entries[0].tags == ("Cortex/physiology", "gates")
    assert (chapter.kind, chapter.venue, list(chapter.names)) == ("incollection", "A book", ["editor"])
    assert bibliography.left_out == {
        "The field “AD” (authors’ addresses)": [1],
        "The field “OWN” (PubMed’s own bookkeeping)": [1],
    }


@given(st.integers(0, 450), st.integers(0, 30), st.text("-\n PMIDFAU[],é", max_size=6))
def test_damage_to_one_pubmed_record_spares_the_next(at, length, noise):
    first, _, second = PUBMED.partition("\n\n")
    damaged = f"{first[: at + 15]}{noise}{first[at + 15 + length :]}\n\n{second}"
    assert read(damaged).entries[-1].record.title == "A chapter"


def test_a_list_of_ids():
    listed = read("To read\n1706.03762v5\n\nhttps://doi.org/10.1000/A\n# 1512.03385\nAdam\t1412.6980\n1810.0480\n")
    found = [(entry.line, entry.record.arxiv_id or entry.record.doi) for entry in listed.entries]
    assert found == [(2, "1706.03762"), (4, "10.1000/a"), (6, "1412.6980")]
    assert [(problem.line, "1810.04800" in problem.message) for problem in listed.problems] == [(7, True)]
    assert list(listed.left_out.values()) == [[1], [5]]


@pytest.mark.parametrize("tag", ["L1", "L3", "UR"])
def test_identifiers_among_ris_links(tag):
    assert ris(f"{tag}  - https://doi.org/10.1000/A_b").record.doi == "10.1000/a_b"
    assert ris(f"{tag}  - https://example.org/article/10.1000/ab").record.doi == "10.1000/ab"
    assert ris(f"{tag}  - https://arxiv.org/pdf/2001.00001.pdf").record.arxiv_id == "2001.00001"


@pytest.mark.parametrize("end", ["ER", "ER -", "ER  -", "ER  –", "ER\u00a0\u00a0-"])
def test_the_end_of_an_ris_entry_joins_no_title(end):
    bibliography = read(f"TY  - JOUR\nTI  - A\n{end}\n\nTY\u00a0 - JOUR\nTI  - B\n{end}")
    assert ([entry.record.title for entry in bibliography.entries], bibliography.problems) == (["A", "B"], [])


@pytest.mark.parametrize(
    "doi", [r"10.1000/a{\_}b", r"10.1000/a{\\_}b", r"10.1000/a\textunderscore b", r"10.1000/a\\_b"]
)
def test_an_escaped_doi(doi):
    assert read(f"@misc{{k, doi={{{doi}}}}}").entries[0].record.doi == "10.1000/a_b"


@pytest.mark.parametrize(
    "line", ["Times Cited: 12", "Times Cited in Web of Science Core Collection:  3", "Cited By :7", "cited By 7"]
)
def test_what_a_database_wrote_is_no_note_of_mine(line):
    bibliography = read(f"TY  - JOUR\nTI  - T\nN1  - {line}\nCited by everybody: why?\nER  - ")
    assert bibliography.entries[0].note == "Cited by everybody: why?"
    assert [line[:8] in what for what in bibliography.left_out] == [True]


@pytest.mark.parametrize("field", ["annote", "annotation", "comment", "note"])
@pytest.mark.parametrize(
    "words", ["Accepted: only after the rebuttal", "Number: too small", "DOI: is it the right one?"]
)
def test_my_own_words_are_never_taken_for_a_databases(field, words):
    [entry] = read(f"@misc{{k, title={{T}}, {field}={{{words}}}}}").entries
    assert (entry.note, entry.record.bibtex_fields) == (words, {"title": "T"})


@pytest.mark.parametrize(
    "note",
    [
        "To appear in the Journal of Gates",
        "[Erratum: ibid. 12]",
        "R package version 1.2",
        "[Online; accessed 4-May-2020]",
        "Accessed: 2020-01-02",
    ],
)
def test_a_note_about_the_publication_stays_in_the_entry(note):
    [entry] = read(f"@misc{{k, title={{T}}, note={{{note}}}}}").entries
    assert (entry.note, entry.record.bibtex_fields["note"]) == ("", note)


@pytest.mark.parametrize(
    "note",
    ["Under review by me, will reject", "Online learning for my grant", "[read in 2020]", "arXiv:2001.00001 is better"],
)
def test_a_thought_in_that_field_is_mine_alone(note):
    [entry] = read(f"@misc{{k, title={{T}}, note={{{note}}}}}").entries
    assert (entry.note, entry.record.bibtex_fields, entry.record.arxiv_id) == (note, {"title": "T"}, "")


def test_an_entry_without_a_key_is_nobodys_parent():
    first, _ = read("@book{a, title={A}}\n@book{, title={B}, year=1999, editor={Doe, J}}").entries
    assert (first.record.year, first.record.names) == (None, {})


def test_markup_goes_but_neither_comparisons_nor_powers():
    entry = ris('AB  - <span class="x">10<sup>-6</sup></span> CO<sub>2</sub> if a<b and c>d\nN1  - n<p here but n>p')
    assert (entry.record.abstract, entry.note) == ("10⁻⁶ CO₂ if a<b and c>d", "n<p here but n>p")
    assert read(r"@misc{k, title={10\textsuperscript{6} atoms}}").entries[0].record.title == "10⁶ atoms"


def test_a_retraction_is_kept_and_told():
    bibliography = read("PMID- 1\nTI  - T\nPT  - Journal Article\nPT  - Retracted Publication")
    assert bibliography.entries[0].record.bibtex_fields["note"] == "Retracted"
    assert "retracted" in bibliography.problems[0].message


@pytest.mark.parametrize(("given_id", "key"), [("doe:2020a", "doe:2020a"), ("Doe & Roe", ""), ("R&D", ""), ("17", "")])
def test_only_a_csl_id_that_can_be_cited_is_a_key(given_id, key):
    assert read(json.dumps([{"id": given_id, "title": "T"}])).entries[0].key == key


@pytest.mark.parametrize(
    ("text", "kind", "printed"),
    [
        ("@thesis{k, title={T}, type={mathesis}}", "mastersthesis", None),
        ("@thesis{k, title={T}, type={Diploma}}", "thesis", "Diploma"),
        ("TY  - THES\nTI  - T\nM3  - MSc thesis\nER  - ", "mastersthesis", "MSc thesis"),
        ('[{"title": "T", "type": "thesis"}]', "phdthesis", "Thesis"),
    ],
)
def test_no_thesis_is_promoted(text, kind, printed):
    record = read(text).entries[0].record
    assert (record.kind, record.bibtex_fields.get("type")) == (kind, printed)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('@preamble{"x"}\n@misc{k, title={T}, myrating={bad}, title={U}}', ["@preamble", "“title”", "“myrating”"]),
        ("TY  - JOUR\nTI  - T\nAD  - A lab\nZZ  - x\nC5  - \nER  - ", ["“AD”", "“ZZ”"]),
        ("TY  - JOUR\nTI  - T\nUR  - https://example.org/a\nUR  - https://example.org/b\nER  - ", ["second web"]),
        ("TY  - JOUR\nTI  - T\nUR  - https://example.org/a\nL3  - https://doi.org/10.1000/a\nER  - ", []),
        ("TY  - JOUR\nTI  - T\nL1  - files/a.pdf\nL2  - files/a.html\nER  - ", ["not a PDF"]),
        ("@misc{k, title={T}, file={Text:a.pdf:application/pdf;Snapshot:a.html:text/html}}", ["not a PDF"]),
        ("@misc{k, title={T}, url={https://example.org/a https://example.org/b}}", ["second web"]),
        ('[{"title": "T", "issue": 1, "number": "e12"}]', ["“number”"]),
        ('[{"title": "T", "archive": "A box", "medium": ""}]', ["“archive”"]),
    ],
)
def test_each_field_that_is_left_out_is_named(text, named):
    left_out = list(read(text).left_out)
    assert [part in what for part, what in zip(named, left_out, strict=True)] == [True] * len(named)


def test_a_macro_is_spelt_out_or_named():
    bibliography = read("@article{a, title={A}, journal={\\apj}}\n@article{b, title={\\ours: B}}")
    assert bibliography.entries[0].record.venue == "The Astrophysical Journal"
    assert [(problem.line, r"\ours" in problem.message) for problem in bibliography.problems] == [(2, True)]


def test_one_stray_byte_does_not_go_unnoticed():
    clean = "@misc{k, title={Done ✅ 27.3±0.2}, author={Müller, J}}".encode()
    assert (read_bibliography(clean).entries[0].record.title, read_bibliography(clean).remark) == (
        "Done ✅ 27.3±0.2",
        "",
    )
    assert "not UTF-8" in read_bibliography(clean + b"\n% caf\xe9").remark


def test_an_arxiv_id_that_lacks_a_digit_is_asked_about():
    bibliography = read("@misc{k, title={T}, eprint={1810.0480}}")
    assert bibliography.entries[0].record.arxiv_id == ""
    assert ["Did you mean 1810.04800" in problem.message for problem in bibliography.problems] == [True]
