import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readings.sources.bibliography import check_size, read_bibliography
from readings.sources.errors import FinalError
from readings.sources.latex import to_text
from readings.sources.report import inspect
from tests.support.corpus import CORPUS

BIBTEX = r"""% exported
@string{jmlr = "Journal of " # {Machine Learning}}
@Article{gated,
  Title = {{Gated} Units f{\"u}r 100% of {$\beta$}-Models},
  author = "M{\"u}ller, J{\'e}r{\^o}me and {Barnes and Noble, Inc.} and van der Berg, Jr., Jo and others",
  % year = {1999},
  journal = jmlr # " Research", year = 2020,
  doi = {https://doi.org/10.1000/A\_B},
  keywords = {gates, Sparse}, groups = {sparse, Thesis},
  annote = {Check table 2.

    Compare with arXiv:1706.03762.},
  file = {Full Text:C\:\\papers\\gated.pdf:application/pdf;Snapshot:x.html:text/html;pdfs/b.pdf}
}
"""
RIS = """Provider: a publisher
TY  - JOUR
AU  - Müller, Jérôme
TI  - Gated units
over two lines
PY  - 2020/05/01/
KW  - gates
Networks, neural
UR  - https://arxiv.org/abs/2001.00001v2
N1  - Export Date: 5 May; Cited By: 0
N1  - <p>Check table 2.</p>
L1  - files/12/gated%20units.pdf
ER  -
"""
ITEM = {
    "id": "gated",
    "title": "Gated <i>units</i> für Modelle",
    "author": [{"family": "Berg", "given": "Jo", "non-dropping-particle": "van der"}, {"literal": "The Lab"}],
    "issued": {"date-parts": [["2020", 5]]},
    "note": "arXiv: 2001.00001\nCheck table 2.",
    "keyword": "gates, sparse",
}


def only(text):
    bibliography = read_bibliography(text.encode())
    assert bibliography.problems == []
    [entry] = bibliography.entries
    return entry


def test_bibtex():
    entry = only(BIBTEX)
    record = entry.record
    assert record.title == "Gated Units für 100% of β-Models"
    assert record.authors == ("Jérôme Müller", "Barnes and Noble, Inc.", "Jo van der Berg Jr.")
    assert (record.year, record.venue) == (2020, "Journal of Machine Learning Research")
    assert (record.doi, record.arxiv_id) == ("10.1000/a_b", "")
    assert (entry.key, entry.line, entry.tags) == ("gated", 3, ("gates", "Sparse", "Thesis"))
    assert entry.note == "Check table 2.\n\nCompare with arXiv:1706.03762."
    assert entry.files == ("C:/papers/gated.pdf", "pdfs/b.pdf")


def test_ris():
    entry = only(RIS)
    assert (entry.record.title, entry.record.authors) == ("Gated units over two lines", ("Jérôme Müller",))
    assert (entry.record.year, entry.record.arxiv_id, entry.line) == (2020, "2001.00001", 2)
    assert (entry.tags, entry.note) == (("gates", "Networks, neural"), "Check table 2.")
    assert entry.files == ("files/12/gated units.pdf",)


@pytest.mark.parametrize("document", [[ITEM], ITEM, {"items": [ITEM]}])
def test_csl_json(document):
    entry = only(json.dumps(document))
    assert (entry.record.title, entry.record.authors) == ("Gated units für Modelle", ("Jo van der Berg", "The Lab"))
    assert (entry.record.year, entry.record.arxiv_id) == (2020, "2001.00001")
    assert (entry.key, entry.tags, entry.note) == ("gated", ("gates", "sparse"), "Check table 2.")


@pytest.mark.parametrize(
    "text", [BIBTEX, RIS, json.dumps([ITEM], indent=1, ensure_ascii=False)], ids=["bib", "ris", "csl"]
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_encodings_and_line_ends_make_no_difference(text, encoding, line_end):
    assert read_bibliography(text.replace("\n", line_end).encode(encoding)) == read_bibliography(text.encode())


@pytest.mark.parametrize(
    ("fields", "arxiv_id"),
    [
        ("eprint = {arXiv:2001.00001v2}", "2001.00001"),
        ("eprint = {hep-th/9901001}, archivePrefix = {arXiv}", "hep-th/9901001"),
        ("journal = {arXiv preprint arXiv:2001.00001}", "2001.00001"),
        ("journal = {CoRR}, volume = {abs/2001.00001}", "2001.00001"),
        ("journal = {arXiv}, pages = {2001.00001}", "2001.00001"),
        (r"howpublished = {\url{https://arxiv.org/pdf/2001.00001.pdf}}", "2001.00001"),
        ("doi = {10.48550/ARXIV.2001.00001}", "2001.00001"),
        ("note = {arXiv: 2001.00001}", "2001.00001"),
        ("eprint = {2001.00001}, eprinttype = {pubmed}", ""),
        ("eprint = {https://doi.org/10.1080/2326263X.2012.12971}", ""),
        ("url = {https://example.org/doi/abs/10.1080/X.2012.12971}", ""),
        ("note = {Superseded by arXiv:2001.00001}", ""),
    ],
)
def test_arxiv_ids_wherever_they_hide(fields, arxiv_id):
    assert only(f"@misc{{k, title = {{T}}, {fields}}}").record.arxiv_id == arxiv_id


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"Erd\H{o}s, \c c, \v{S}, \'{\i}, {\o}, {\L}ukasz, Stra\ss e", "Erdős, ç, Š, í, ø, Łukasz, Straße"),
        (r"\emph{Deep} {\bf nets} \& \textsc{more}~--- ``so''", "Deep nets & more — “so”"),
        (
            r"\href{https://example.org}{a page} at \url{https://example.org/~a--b}",
            "a page at https://example.org/~a--b",
        ),
        (r"$\sqrt{s_{NN}}$ for \$5, {\relax Yu}. {\LaTeX}", r"$\sqrt{s_{NN}}$ for $5, Yu. LaTeX"),
    ],
)
def test_latex_becomes_text(latex, text):
    assert to_text(latex) == text


def test_a_child_takes_its_parents_year_but_not_its_doi():
    text = "@inproceedings{a, title={A}, crossref={P}}\n@proceedings{p, title={Proc}, year=2019, doi={10.1000/p}}"
    child = read_bibliography(text.encode()).entries[0].record
    assert (child.year, child.venue, child.doi) == (2019, "Proc", "")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("@misc{a, title={A}}\n\n@misc{b, title={B {open,\n year=2020}\n@misc{a, title={C}, title={D}}", 3),
        ("@misc{a, title={A}}\n@misc{b,\n title={B}\n year=2020}\n@misc{title={C}}", 2),
        ("TY  - JOUR\nTI  - A\nER  - \nTY  - JOUR\nER  - \nTY  - JOUR\nTI  - C\nER  - ", 4),
        ('[\n {"title": "A"},\n {"title": "B" "x": 1},\n {"title": "C"}\n]', 3),
    ],
)
def test_a_broken_entry_is_named_by_line_and_stops_no_other(text, line):
    bibliography = read_bibliography(text.encode())
    assert [entry.record.title for entry in bibliography.entries] == ["A", "C"]
    assert [problem.line for problem in bibliography.problems] == [line]


def test_an_ris_entry_without_its_end_is_kept():
    bibliography = read_bibliography(b"TY  - JOUR\nTI  - A\nTY  - JOUR\nTI  - B")
    assert [entry.record.title for entry in bibliography.entries] == ["A", "B"]
    assert [problem.line for problem in bibliography.problems] == [1, 3]


@pytest.mark.parametrize(("data", "message"), [(b"", "empty"), (b"a,b\n1,2", "no BibTeX"), (b'{"a": 1}', "no CSL")])
def test_other_files_are_refused(data, message):
    with pytest.raises(FinalError, match=message):
        read_bibliography(data)


def test_json_copied_from_a_page():
    assert only('```json\n[{"title": "A", "issued": {"date-parts": [[2020.0]]}}]\n```').record.year == 2020


def test_the_size_limit():
    with pytest.raises(FinalError, match="50 MB"):
        check_size(50 * 1024 * 1024 + 1)


@given(
    st.sampled_from([BIBTEX, RIS]), st.integers(0, 400), st.integers(0, 30), st.text('{}"\\$#@,=\n -TYé', max_size=6)
)
def test_damage_to_one_entry_spares_the_next(text, at, length, noise):
    intact = "\n@misc{z, title={Intact}}" if text is BIBTEX else "\nTY  - JOUR\nTI  - Intact\nER  - "
    damaged = text[: at + 40] + noise + text[at + 40 + length :]
    assert read_bibliography((damaged + intact).encode()).entries[-1].record.title == "Intact"


@pytest.mark.corpus
def test_real_exports():
    labels = sorted((CORPUS / "exports").glob("*.expected.json"))
    assert labels
    for path in labels:
        expected = json.loads(path.read_bytes())
        entries = inspect(path.with_name(path.name.removesuffix(".expected.json")))["entries"]
        assert len(entries) == expected["count"], path.name
        for spot in expected["spot"]:
            entry = next(entry for entry in entries if entry["title"] == spot["title"])
            assert entry["authors"][0].endswith(spot["first_author_family"]), spot
            assert [entry[key] for key in ("year", "arxiv_id", "doi")] == [spot["year"], spot["arxiv_id"], spot["doi"]]
