"""The BibTeX export prints as its original did, in pandoc and in pdfLaTeX."""

import json
import re
import subprocess

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from notes.exchange.exports.bibtex import entry
from readings.papers.corrections import correct_details
from readings.papers.models import Paper
from readings.sources.bibliography import read_bibliography
from tests.support.bibliographies import exported_bibtex, import_bibliography
from tests.support.corpus import CORPUS
from tests.support.making import make_paper

ORIGINAL = r"""
@report{who, author = {{World Health Organization}}, title = {Gates {AND} Fences},
  institution = {WHO}, date = {2020-05}}
@article{gool, author = {Van Gool, Luc and {\'E}mile, {\'E}va and others}, journaltitle = {Phys. Rev.}, year = 2019,
  title = {The $\pi p \to \pi\pi N$ Reaction at $\sqrt{s_{NN}}$}, doi = {10.1000/Ab_C}, month = jun, pages = {1--9},
  note = {[Erratum: ibid. 12]}}
@book{edited, editor = {Doe, Jr., John and de la Roe, Rita}, title = {A \emph{Book}}, subtitle = {With More},
  edition = 2, series = {Notes}, publisher = {Bell {and} Sons}, location = {Oslo}, year = 2018, isbn = {1-23}}
@thesis{master, author = {family=Berg, given=Anna, prefix=van der, useprefix=true}, title = {Mine}, type = {mathesis},
  institution = {A University}, year = 2017}
@online{page, author = {Jane Doe}, title = {A page}, url = {https://example.org/a?b=1#c}, urldate = {2021-02-03}}
"""
ITEMS = [
    {
        "id": "talk",
        "type": "paper-conference",
        "title": "BERT and β-gates: 50% of it",
        "author": [{"family": "Berg", "given": "Anna", "non-dropping-particle": "van der"}, {"literal": "The Lab"}],
        "editor": [{"family": "Roe", "given": "Rita", "suffix": "III"}],
        "container-title": "Proceedings of GATES",
        "publisher": "Bell and Sons",
        "issued": {"date-parts": [[2020, 5, 7]]},
    }
]


def printed(path):
    page = "---\nnocite: '@*'\n---\n"
    command = ["pandoc", "--citeproc", "--bibliography", path, "--to", "plain", "--wrap", "none"]
    return subprocess.run(command, input=page, capture_output=True, encoding="utf-8", check=True).stdout.split("\n\n")


def tex_errors(path, style="plainnat"):
    packages = r"\usepackage{url}\usepackage[numbers]{natbib}"
    body = rf"\nocite{{*}}\bibliographystyle{{{style}}}\bibliography{{{path.stem}}}"
    (path.parent / "main.tex").write_text(
        rf"\documentclass{{article}}{packages}\begin{{document}}{body}\end{{document}}"
    )
    for command in (latex := ["pdflatex", "-interaction=nonstopmode", "-draftmode", "main"], ["bibtex", "main"], latex):
        log = subprocess.run(command, cwd=path.parent, capture_output=True, errors="replace").stdout
    assert r"\bibitem" in (path.parent / "main.bbl").read_text(errors="replace")
    return re.findall("(?m)^! .*", log)


@pytest.fixture
def exported(viewer, tmp_path):
    def write():
        (path := tmp_path / "exported.bib").write_text(exported_bibtex(viewer), encoding="utf-8")
        return path

    return write


@pytest.mark.needs("pandoc")
@pytest.mark.parametrize(
    ("name", "text"), [("original.bib", ORIGINAL), ("original.json", json.dumps(ITEMS))], ids=["bib", "csl"]
)
def test_pandoc_prints_the_same(viewer, exported, tmp_path, name, text):
    (original := tmp_path / name).write_text(text)
    tally = import_bibliography(viewer, text)
    assert (tally.problems, tally.left_out) == ([], [])
    assert printed(exported()) == printed(original)


def test_the_export_reads_back_as_the_original(viewer):
    import_bibliography(viewer, ORIGINAL)
    ours, theirs = (read_bibliography(text.encode()).entries for text in (exported_bibtex(viewer), ORIGINAL))
    for one, other in zip(
        sorted(ours, key=lambda each: each.key), sorted(theirs, key=lambda each: each.key), strict=True
    ):
        assert one.record.names == other.record.names
        assert one.record.bibtex_fields.items() >= other.record.bibtex_fields.items()
    assert import_bibliography(viewer, exported_bibtex(viewer)).new == 0


@pytest.mark.needs("pdflatex", "bibtex")
@pytest.mark.parametrize("style", ["abbrvnat", "alpha"])
def test_pdflatex_sets_it_all(viewer, owner, exported, style):
    import_bibliography(viewer, ORIGINAL + "@misc{bare, title={50% & CO₂ at −3 µK \\ours{} $x^2$ a_b}}")
    make_paper(owner, "π p → ππ N: ﬁne", ["Émile Nuñez", "Ştefan Łukasz Nguyễn"], cite_key="plain")
    assert tex_errors(exported(), style) == []


def test_a_correction_replaces_the_spelling_that_came(viewer):
    import_bibliography(viewer, ORIGINAL)
    changes = {"title": "Gates in QCD", "venue": "", "year": 2021, "doi": "10.1000/new", "authors": ["Jane Doe"]}
    written = entry(correct_details(paper=Paper.objects.get(cite_key="gool"), changes=changes))
    assert all(new in written for new in ("{{Gates} in {QCD}}", "year = {2021}", "{10.1000/new}", "{Jane Doe}", "1--9"))
    assert not any(old in written for old in (r"\pi", "Phys", "2019", "jun", "Ab_C", "Gool", "others"))


def test_a_withdrawn_paper_says_so(owner):
    assert "note = {Withdrawn}" in entry(make_paper(owner, withdrawn=True))


TEX = st.lists(st.sampled_from([*'\\{}$^%,= x@"', "input", "url", "emph", "^^5c", " and ", "é", "π"]), max_size=10).map(
    "".join
)


@given(TEX, TEX)
@example(r"\iｎput secret", r" $\^^69nput secret$")
def test_no_field_can_run_a_command_or_break_out(spelt, words):
    names = {"author": [{"family": f"x{words}", "given": words}, {"literal": f"x{words}"}]}
    paper = Paper(title=f"x{words}", cite_key="k", names=names, bibtex_fields={"series": spelt, "howpublished": spelt})
    written = entry(paper)
    assert not re.search(r"\\input|\^\^", written)
    bibliography = read_bibliography(f"{written}@misc{{next, title={{Intact}}}}".encode())
    assert [each.key for each in bibliography.entries] == ["k", "next"]
    assert len(bibliography.entries[0].record.authors) == 2


@pytest.mark.corpus
@pytest.mark.needs("pandoc", "pdflatex", "bibtex")
@pytest.mark.parametrize("name", ["better-biblatex.bib", "zotero-bibtex.bib"])
def test_real_exports_print_the_same(viewer, exported, name):
    import_bibliography(viewer, (original := CORPUS / "exports" / name).read_bytes())
    assert printed(exported()) == printed(original)
    assert tex_errors(exported()) == []
