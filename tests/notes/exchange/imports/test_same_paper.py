"""When an entry is a paper that is here, and what becomes of its key."""

from uuid import NAMESPACE_OID, uuid5

import pytest

from notes.exchange.imports.models import ImportedEntry
from notes.writing.free_notes.actions import create_note
from notes.writing.texts.models import Link
from readings.citations.models import Reference
from readings.citations.resolving import resolve
from readings.papers.corrections import correct_details
from readings.papers.intake.new_papers import add_identifiers
from readings.papers.merging.merge import merge_papers
from readings.papers.models import Paper
from readings.site.refusals import Refused
from readings.sources.identifiers import Doi
from readings.teams.models import Scope
from tests.support.bibliographies import exported_bibtex, import_bibliography
from tests.support.making import make_paper, write

BOOK = "doi={10.1000/book}, booktitle={The Book}"
CHAPTERS = (f"title={{On gates}}, {BOOK}", f"title={{On memory}}, author={{Roe, Rita}}, {BOOK}")


def entry(key, fields, kind="incollection"):
    usual = {"title": "Editorial", "author": "Doe, Jane", "year": "2020"}
    rest = "".join(f", {name}={{{value}}}" for name, value in usual.items() if f" {name}=" not in f" {fields}")
    return f"@{kind}{{{key}, {fields}{rest}}}\n"


@pytest.mark.parametrize("at_once", [True, False])
@pytest.mark.parametrize(
    ("one", "other", "papers"),
    [
        ("title={Programming in C++}", r"title={Programming in C\#}", 2),
        ("title={Programming in C}", "title={Programming in C++}", 2),
        ("journal={Nature}", "journal={Nature Physics}", 2),
        ("journal={Gates}, pages={1--2}", "journal={Gates}, pages={201}", 2),
        ("journal={Gates}, number={1}", "journal={Gates}, number={2}", 2),
        ("edition={1}", "edition={2nd}", 2),
        ("url={https://example.org/march}", "url={https://example.org/june}", 2),
        ("doi={10.1000/a}", "doi={10.1000/b}", 2),
        ("doi={10.1000/a}", "eprint={2001.00001}", 2),
        (*CHAPTERS, 2),
        (f"title={{Gates in theory, part I}}, {BOOK}", f"title={{Gates in theory, part II}}, {BOOK}", 2),
        (f"title={{Introduction}}, {BOOK}", f"title={{Introduction}}, author={{Roe, Rita}}, {BOOK}", 2),
        (f"title={{The microeconomics of gates}}, {BOOK}", f"title={{The macroeconomics of gates}}, {BOOK}", 2),
        (f"title={{Regression}}, {BOOK}", f"title={{Regression: Advanced topics}}, {BOOK}", 2),
        ("author={{ATLAS Collaboration}}", "author={{CMS Collaboration}}", 2),
        ("author={Wang, Li}", "author={Wang, Xin}", 2),
        ("title={A* search}", "title={A search}", 2),
        ("chapter={1}", "chapter={2}", 2),
        ("version={4.0.1}", "version={4.0.3}", 2),
        ("journal={arXiv preprint arXiv:2001.00001}", "booktitle={ICML}", 2),
        ("author={{The ATLAS Collaboration}}", "author={ATLAS Collaboration}", 1),
        ("author={Doe, JA}", "author={Jane Ann Doe}", 1),
        ("title={Gates}, doi={10.1000/a}", "title={GATES}, doi={10.1000/A}, year=2021", 1),
        ("title={One name}, eprint={2001.00001}", "title={Another}, eprint={2001.00001v2}", 1),
        ("journal={Phys. Rev. D}, pages={12}", "journal={Physical Review D}, pages={12--19}", 1),
        ("title={On {G}ates!}", "title={on gates}, author={J. Doe and R. Roe}, journal={Gates}", 1),
    ],
)
def test_one_paper_or_two(viewer, one, other, papers, at_once):
    files = [entry("one", one), entry("other", other)]
    assert sum(import_bibliography(viewer, text).new for text in (["".join(files)] if at_once else files)) == papers
    assert import_bibliography(viewer, "".join(reversed(files))).new == 0
    assert sorted(key for paper in Paper.objects.all() for key in paper.cite_keys) == ["one", "other"]


@pytest.mark.parametrize(
    ("one", "other", "papers"),
    [
        (entry("a", "doi={10.1000/a}", "book"), entry("b", "doi={10.1000/a}, chapter=3", "inbook"), 2),
        (entry("a", "school={MIT}", "phdthesis"), entry("b", "publisher={Springer}", "book"), 2),
        (
            entry("a", "title={Gates: 20 years}, doi={10.1000/a}", "article"),
            entry("b", "title={Gates}, doi={10.1000/a}", "misc"),
            1,
        ),
        (
            entry("a", "note={arXiv:2001.00001 is their baseline}", "misc"),
            entry("b", "title={B}, eprint={2001.00001}"),
            2,
        ),
    ],
)
def test_the_kind_of_work_counts(viewer, one, other, papers):
    assert import_bibliography(viewer, one + other).new == papers


def test_biblatexs_further_keys_work(viewer):
    import_bibliography(viewer, entry("new", "ids={old, older}"))
    assert Paper.objects.get().cite_keys == ["new", "old", "older"]


def test_chapters_keep_their_books_doi_and_are_told_apart_by_others(viewer):
    import_bibliography(viewer, entry("a", CHAPTERS[0]) + entry("b", CHAPTERS[1]))
    assert exported_bibtex(viewer).count("doi = {10.1000/book}") == 2
    reference = Reference(title="On memory", authors=["R. Roe"], doi="10.1000/book")
    resolve(viewer.library.pk, [reference])
    assert reference.work.paper.cite_key == "b"
    assert [add_identifiers(viewer=viewer, identifiers=[Doi("10.1000/book")])[0].new for _ in "12"] == [True, False]


def test_a_key_that_is_brought_for_a_paper_that_has_one_works_too(viewer, owner):
    make_paper(owner, "Editorial", ["Jane Doe"], cite_key="doe2020editorial")
    tally = import_bibliography(viewer, entry("resnet", "journal={Gates}", "article"))
    assert (tally.known, tally.remarks, tally.left_out) == (1, [], [])
    write(create_note(viewer=viewer, title="Draft"), "note.body", "As in [[@resnet]].")
    assert Link.objects.get().paper.cite_key == "doe2020editorial"
    assert all(f"@article{{{key}," in exported_bibtex(viewer) for key in ("doe2020editorial", "resnet"))


def test_a_key_that_is_taken_is_named_and_stays_with_its_paper(viewer):
    import_bibliography(viewer, entry("first", "title={A}") + entry("second", "title={A}"))
    for _ in "12":
        [remark] = import_bibliography(viewer, entry("Second", "title={B}")).remarks
        assert "cite “B” as Seconda" in remark


def test_a_key_that_is_brought_goes_before_one_that_is_made(viewer):
    import_bibliography(viewer, entry("", "title={Gates}") + entry("doe2020gates", "title={Other}"))
    assert Paper.objects.get(cite_key="doe2020gates").title == "Other"


def test_a_replaced_key_works_until_it_is_taken_away(viewer, owner):
    import_bibliography(viewer, entry("old", "title={A}"))
    paper = correct_details(paper=Paper.objects.get(), changes={"cite_key": "new"})
    assert paper.cite_keys == ["new", "old"]
    with pytest.raises(Refused, match="“A” has that key"):
        correct_details(paper=make_paper(owner), changes={"cite_key": "OLD"})
    correct_details(paper=paper, changes={"other_keys": ""})
    import_bibliography(viewer, entry("old", "title={A}"))
    assert Paper.objects.get(title="A").cite_keys == ["new"]


def test_what_a_known_paper_does_not_take_is_named(viewer):
    import_bibliography(viewer, entry("a", "eprint={2001.00001}, journal={Gates}"))
    tally = import_bibliography(viewer, entry("a", "eprint={2001.00001}, journal={Memory}, year=2021, volume=3"))
    assert tally.left_out == ["Line 1: its year and venue, because “Editorial” is here and keeps its own."]
    assert Paper.objects.get().volume == "3"


def test_a_note_comes_once_also_after_a_merge(viewer):
    text = entry("a", "title={A}") + entry("b", "title={B}, annote={Check it.}")
    import_bibliography(viewer, text)
    merge_papers(kept=Paper.objects.get(title="A"), merged=Paper.objects.get(title="B"))
    assert import_bibliography(viewer, text).new == 0
    assert Scope.objects.filter(kind="note").count() == 1


def stored_by_version_1(owner, title, authors, also_for=(), **fields):
    paper = make_paper(owner, title, authors, imported=True, **fields)
    for each in (title, *also_for):
        fingerprint = uuid5(NAMESPACE_OID, ascii((each, tuple(authors), 2020, "", paper.doi)))
        ImportedEntry.objects.create(library=paper.library, fingerprint=fingerprint, paper=paper)
    return paper


@pytest.mark.parametrize(
    ("authors", "kind", "fields", "comes_back"),
    [
        (["Luc Van Gool"], "article", "author={Van Gool, Luc and others}", "author = {Van Gool, Luc and others}"),
        (["The Lab"], "book", "author={{The Lab}}, edition={2}", "author = {{The Lab}}"),
        (["Jane Doe"], "book", "author={}, editor={Doe, Jane}", "{Editorial},\n  editor = {Doe, Jane},\n  year"),
        (["Doe", "J", "Roe", "R"], "article", "author={Doe, J, Roe, R}", "author = {Doe, J and Roe, R}"),
        (["given=Anna", "family=Berg", "prefix=van", "useprefix=true"], "book", "author={given=Anna, family=Berg, "
         "prefix=van, useprefix=true}", "author = {van Berg, Anna}"),
        (["Doe J."], "article", "author={Doe, J. and Roe, Rita}", "author = {Doe, J. and Roe, Rita}"),
        (["Jane Doe"], "thesis", "type={mathesis}", "@mastersthesis{"),
    ],
)  # fmt: skip
def test_importing_again_fills_in_what_version_1_lost(viewer, owner, authors, kind, fields, comes_back):
    stored_by_version_1(owner, "Editorial", authors, kind=kind.replace("thesis", "phdthesis"), cite_key="k")
    assert import_bibliography(viewer, entry("k", fields, kind)).new == 0
    assert comes_back in exported_bibtex(viewer)


def test_importing_again_brings_the_paper_that_version_1_took_for_another(viewer, owner):
    first = stored_by_version_1(owner, "Editorial", ["Jane Doe"], venue="Gates", cite_key="a")
    correct_details(paper=first, changes={"title": "My editorial"})
    import_bibliography(viewer, entry("b", "journal={Memory}") + entry("a", "journal={Gates}"))
    assert sorted(Paper.objects.values_list("cite_key", "title")) == [("a", "My editorial"), ("b", "Editorial")]


@pytest.mark.parametrize("doi", ["", "10.1000/book"])
def test_importing_again_parts_the_titles_that_version_1_took_for_one(viewer, owner, doi):
    stored_by_version_1(owner, "In C++", ["Jane Doe"], also_for=["In C#"], doi=doi, kind="incollection", cite_key="a")
    import_bibliography(
        viewer, entry("a", f"title={{In C++}}, doi={{{doi}}}") + entry("b", f"title={{In C#}}, doi={{{doi}}}")
    )
    assert sorted((paper.cite_keys, paper.title) for paper in Paper.objects.all()) == [
        (["a"], "In C++"),
        (["b"], "In C#"),
    ]
