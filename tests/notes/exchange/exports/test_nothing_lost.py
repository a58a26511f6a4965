"""Each thing that a reading holds comes out of each format, or is named as left out."""

import io
import re
import zipfile

import nbformat
import pytest
import yaml
from bs4 import BeautifulSoup
from django.core.files.storage import default_storage
from django.urls import reverse
from django.utils import timezone
from pypdf import PdfReader

from notes.evidence.plans.actions import add_hyperparameter
from notes.evidence.results.actions import edit_table, paste_table, set_trashed
from notes.evidence.summaries.models import Summary
from notes.passes.highlights.actions import add_highlight, set_to_check
from notes.passes.highlights.models import Highlight
from notes.passes.highlights.places import PageBox, Place
from notes.passes.reading.models import Pass, Reading
from notes.team.reviews.models import Comment, Thread
from notes.writing.free_notes.actions import create_note
from notes.writing.markup import render
from notes.writing.texts.attachments import attach_image
from readings.papers.merging.merge import merge_papers
from readings.papers.models import Tag
from tests.notes.exchange.exports.test_documents import compiled, run
from tests.notes.writing.texts.samples import png
from tests.support.making import make_paper, make_paper_with_pdf, make_reading, write
from tests.support.pdfs import paper_pdf

SVG = b'<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><rect width="40" height="20"/></svg>'
RAW = "<eos> <img src=x onerror=alert(1)> [run](javascript:alert(1))"
TEXT = f"""It ==holds==[^1] for most.^[Inline words] %%Private aside%% {RAW} H<sub>2</sub>O, `<kept>`

> [!warning]- Leaky
> Callout body

5. fifth
6. sixth[^long]

| Cell[^cell] |
| --- |
| Left %% open |

[^1]: Barely
[^long]: First part[^inner]

    Second part
[^cell]: Tabled
[^inner]: Nested
[^none]: Unmarked
"""
PRINTED = [
    *("holds", "Barely", "Inline words", "Warning: Leaky", "Callout body", "Second part", "Tabled", "Nested"),
    *(
        "Unmarked",
        "<eos> <img src=x onerror=alert(1)>",
        "Left %% open",
        "Otherwise",
        "withdrawn",
        "“Only marked” (p. 2)",
    ),
    *("“Gates help” (p. 3)", "To check myself.", "“Said so” (p. 1)", "as they say (p. 1)", "A marked area (p. 1)"),
    *(
        "Gates help (p. 3)",
        "12 min",
        "± is the standard error, over 5 runs",
        "[64, 128]",
        "The slides",
        "After the code",
    ),
]


@pytest.fixture
def reading(owner):
    paper = make_paper_with_pdf(owner, cite_key="gates20", withdrawn=True)
    reading = make_reading(owner, paper, doubts="Or not.[^1]\n\n[^1]: Otherwise\n\n```\nnever closed")

    def mark(kind, quote, page, **place):
        return add_highlight(reading=reading, kind=kind, place=Place(quote=quote, page=page, **place))

    mark("highlight", "Only marked", 2)
    mark("highlight", "", 1, area=True, file=paper.file_id, boxes=[PageBox(page=1, box=(0.1, 0.05, 0.9, 0.2))])
    set_to_check(highlight=mark("believed", "Gates help", 3), to_check=True)
    Highlight.objects.filter(pk=mark("doubt", "Taken back", 1).pk).update(kind="quote", removed_kind="doubt")
    place = mark("quote", "Said so", 1).get_absolute_url()
    drawing, slides = (attach_image(scope=reading.scope, content=each) for each in (SVG, paper_pdf("Slides")))
    attached = f"{drawing.markdown('A sketch', 'Its title')} {slides.markdown('The slides')}"
    write(
        reading.scope, "plan.contribution", f"{TEXT}\n“Said so” ([p. 1]({place})), [as they say]({place})\n\n{attached}"
    )
    write(reading.scope, "answer.future_work", "After the code")
    add_hyperparameter(reading=reading, name="widths", value="[64, 128]")
    table = paste_table(reading=reading, text="Method,BLEU ↑\nBase,27.3±0.2\nOurs,28.4±0.1")
    edit_table(table=table, patch={"columns": {table.grid.columns[0].id: {"spread_kind": "se", "runs": 5}}})
    set_trashed(table=paste_table(reading=reading, text="Method,F1\nGone,1"), trashed=True)
    Pass.objects.update_or_create(reading=reading, number=1, defaults={"seconds": 720})
    Comment.objects.create(thread=Thread.objects.create(scope=reading.scope), author=owner, body="Why?")
    return reading


@pytest.fixture
def export(as_owner, tmp_path):
    def get(name, *args, **query):
        content = as_owner.get(reverse(f"exports:{name}", args=args), query).getvalue()
        if content.startswith(b"PK"):
            zipfile.ZipFile(io.BytesIO(content)).extractall(tmp_path)
        return content

    return get


def assert_whole(printed, account):
    printed = " ".join(printed.split())
    assert [words for words in PRINTED if words not in printed] == []
    assert re.search(r"5\. fifth 6\. sixth", printed)
    assert [words for words in ("Private aside", "Taken back", "[^", "==", "[!") if words in printed] == []
    assert all(line in account for line in ("1 highlight, 1 results table", "From reviews: 1 comment"))


def words_of(html):
    page = BeautifulSoup(html, "html.parser")
    for items in page.select("ol[start]"):
        for number, item in enumerate(items.find_all("li"), int(items["start"])):
            item.insert(0, f" {number}. ")
    return page.get_text()


def footnotes_of(html):
    page = BeautifulSoup(html, "html.parser")
    return [page.select_one(mark["href"]).text for mark in page.select(".footnote-mark a")]


@pytest.mark.needs("pdflatex", "bibtex", "pdftotext")
def test_latex(reading, export, tmp_path):
    export("latex", reading.pk)
    assert_whole(compiled(tmp_path), account := (tmp_path / "Left out.txt").read_text())
    [drawing], [slides] = tmp_path.glob("*.svg"), tmp_path.glob("file-*.pdf")
    assert (drawing.name in account, slides.name in (tmp_path / "main.tex").read_text()) == (True, True)


@pytest.mark.needs("pandoc")
def test_pandoc(reading, export, tmp_path):
    export("pandoc", reading.pk)
    html = run(tmp_path, "pandoc", "main.md", "--citeproc", "--standalone", "--fail-if-warnings", "--wrap=none")
    assert_whole(words_of(html), (tmp_path / "Left out.txt").read_text())
    page = BeautifulSoup(html, "html.parser")
    assert (len(page.select(".footnote-ref")), page.select_one("mark, .mark").text) == (5, "holds")
    assert [(tmp_path / image["src"]).suffix for image in page.select("img")] == [".png", ".svg"]


def test_the_web_page(reading, export):
    page = BeautifulSoup(export("page", reading.pk), "html.parser")
    assert_whole(words_of(str(page.body)), page.footer.text)
    assert footnotes_of(str(page))[:2] == ["Otherwise", "Barely"]
    assert page.select_one("img[alt='A sketch']")["src"].startswith("data:image/svg+xml")
    assert page.select_one("a[download]")["href"].startswith("data:application/pdf")


@pytest.mark.needs("pandoc")
def test_the_markdown_folder(reading, export, tmp_path):
    export("markdown")
    [file] = (tmp_path / "Papers").iterdir()
    text = file.read_text()
    assert_whole(words_of(render(text).html), (tmp_path / "Left out.txt").read_text())
    assert footnotes_of(render(text).html)[:2] == ["Otherwise", "Barely"]
    assert all(
        typed in text for typed in ("%%Private aside%%", "==holds==", "> [!warning]- Leaky", "`<kept>`", "<sub>")
    )
    assert [(file.parent / path).suffix for path in re.findall(r"\]\((\.\./[^ )]+)", text)] == [".png", ".svg", ".pdf"]
    assert all((file.parent / path).exists() for path in re.findall(r"\]\((\.\./[^ )]+)", text))
    elsewhere = BeautifulSoup(run(tmp_path, "pandoc", "--from=commonmark", file), "html.parser")
    assert elsewhere.select("eos, [onerror], [href^=javascript]") == []


@pytest.mark.needs("pandoc")
def test_the_notebook(reading, export, tmp_path):
    notebook = nbformat.reads(export("jupyter", reading.pk).decode(), 4)
    (tmp_path / "cells.md").write_text("\n\n".join(cell.source for cell in notebook.cells))
    page = BeautifulSoup(run(tmp_path, "pandoc", "--from=gfm-footnotes", "--wrap=none", "cells.md"), "html.parser")
    assert [words for words in PRINTED[:11] if words not in page.text] == []
    assert [words for words in ("Private aside", "[^", "==", "[!") if words in page.text] == []
    assert page.select("eos, [onerror], [href^=javascript]") == []
    assert [block.text for block in page.select("pre")] == ["never closed"]
    assert all(words in page.text for words in ("withdrawn", "Gates help (p. 3)", "The attached file “The slides”"))


def test_the_yaml_and_the_highlighted_pdf_say_withdrawn(reading, export):
    write(reading.scope, reading.highlights.get(quote="Gates help").slot, "Do they? %%No%%")
    assert export("hyperparameters", reading.pk).startswith(b"# This paper was withdrawn.")
    pages = PdfReader(io.BytesIO(export("annotated", reading.pk))).pages
    notes = [each.get_object().get("/Contents") for page in pages for each in page.annotations or ()]
    assert {"This paper was withdrawn.", "“Gates help”\nBelieved: Do they?"} <= set(notes)


def test_what_cannot_be_carried_is_named_beforehand_and_in_the_result(viewer, export, tmp_path):
    note = create_note(viewer=viewer, title="Plots")
    lost = attach_image(scope=note, content=png())
    write(note, "note.body", rf"{lost.markdown('Loss')} $\mine{{x}}$ 稀")
    default_storage.delete(lost.storage_name)
    make_paper(viewer.user, trashed_at=timezone.now())
    export("latex", note.pk)
    for account in (export("choose_for", note.pk).decode(), (tmp_path / "Left out.txt").read_text()):
        assert all(words in account for words in ("“Loss”, that was lost", r"its source: \mine{x}", "points: 稀"))
    export("markdown")
    assert "From “Plots”: An image, “Loss”" in (account := (tmp_path / "Left out.txt").read_text())
    assert all("In the trash: 1 paper." in each for each in (account, export("choose").decode()))
    assert "An image in “Plots” is lost" in export("lost_files").decode()


def test_a_summary_goes_alone_or_with_its_whole_reading(owner, export):
    reading = make_reading(owner, sentence="My answer")
    Summary.objects.create(reading=reading)
    write(reading.scope, "summary.body", "My summary")
    alone, whole = export("page", reading.pk).decode(), export("page", reading.pk, whole="").decode()
    assert ("My answer" in alone, "All of the reading but its summary" in alone) == (False, True)
    assert ("My answer" in whole, "My summary" in whole) == (True, True)


def test_export_on_a_second_readings_page_exports_that_reading(owner, as_owner):
    second = make_reading(owner, sentence="Second thoughts")
    first = make_reading(
        owner, make_paper(owner, "Gated Units, Published"), sentence="First thoughts, and more of them"
    )
    merge_papers(kept=first.paper, merged=second.paper, by=owner)
    assert Reading.objects.get(active=True) == first
    page = as_owner.get(second.get_absolute_url(), follow=True)
    for words in ("Export", "Web page"):
        page = as_owner.get(BeautifulSoup(page.text, "html.parser").main.find("a", string=words)["href"])
    assert re.findall(rb"\w+ thoughts", page.getvalue()) == [b"Second thoughts"]


def test_a_link_by_label_keeps_to_its_own_answer(owner, export):
    reading = make_reading(owner, why="[A][1]\n\n[1]: https://a.example", sentence="See [1].")
    write(reading.scope, "answer.doubts", "[1]\n\n[1]: https://b.example")
    links = BeautifulSoup(export("page", reading.pk), "html.parser").select("main a")
    assert [(link.text, link["href"]) for link in links] == [("A", "https://a.example"), ("1", "https://b.example")]


def test_a_quotation_in_a_note_names_its_paper_and_page(viewer, export):
    names = {"author": [{"family": "Van Gool", "given": "Luc"}]}
    reading = make_reading(viewer.user, make_paper(viewer.user, authors=["Luc Van Gool"], names=names, withdrawn=True))
    place = add_highlight(reading=reading, kind="quote", place=Place(quote="So", page=4)).get_absolute_url()
    note = create_note(viewer=viewer, title="Quotes", body=f"“So” ([p. 4]({place}))")
    assert "“So” (Van Gool (2020) (withdrawn), p. 4)" in words_of(export("page", note.pk))


def test_front_matter_has_valid_distinct_tags_editors_and_further_keys(owner, library, export, tmp_path):
    names = {"editor": [{"family": "Doe", "given": "Jane"}]}
    paper = make_paper(owner, "Book", ["Jane Doe"], names=names, cite_key="a", other_keys="b c", volume="08")
    typed = ["2020", "C", "c", "C++", "C#", "C-sharp", "deep learning", "nlp/mt", "हिंदी", "?"]
    paper.tags.set(Tag.objects.create(library=library, name=name) for name in typed)
    export("markdown")
    head = yaml.safe_load((text := (tmp_path / "Papers/Book.md").read_text()).split("---\n")[1])
    assert (head["editors"], head.get("authors"), head["other_citekeys"]) == (["Jane Doe"], None, ["b", "c"])
    assert set(head["tags"]) == {
        *("_2020", "C", "c-2", "C-plus-plus", "C-sharp-2", "C-sharp", "deep-learning", "nlp/mt", "हिंदी", "tag")
    }
    assert "volume: '08'" in text


def test_a_link_keeps_its_heading_and_no_title_becomes_html(viewer, export, tmp_path):
    create_note(viewer=viewer, title="The <eos> token", body="Ends")
    create_note(viewer=viewer, title="Gates", body="## Why")
    create_note(viewer=viewer, title="Index", body="[[Gates#Why]] [[The <eos> token]] [[<img onerror=x>]]")
    export("markdown")
    links = "[[Gates#Why|Gates › Why]] [The &#60;eos> token](../Notes/The%20eos%20token.md) &#60;img onerror=x>\n"
    assert (tmp_path / "Notes/Index.md").read_text().endswith(links)
