import re

import pathvalidate
import pytest
import yaml

from notes.evidence.plans.models import Hyperparameter
from notes.exchange.examples.worked.building import add_example
from notes.exchange.exports.folders import write_vault
from notes.exchange.exports.selection import Selection
from notes.exchange.exports.vault import Vault
from notes.passes.highlights.places import as_plain_markdown
from notes.passes.reading.actions import set_key_exhibit
from notes.writing.free_notes.actions import create_note, rename_note
from notes.writing.texts.attachments import attach_image
from tests.notes.writing.texts.samples import png
from tests.support.making import make_paper, make_paper_with_pdf, make_reading, write

TEX = r"S=\{u\},\ \begin{matrix}1\\0\end{matrix}"


@pytest.fixture
def export(viewer, tmp_path):
    def run(papers=()):
        write_vault(Selection(viewer, papers), tmp_path / "vault")
        return {path.stem: path.read_text() for path in (tmp_path / "vault").rglob("*.md")}

    return run


def test_awkward_titles_give_distinct_valid_files_whose_links_resolve(viewer, export, tmp_path):
    notes = [
        create_note(viewer=viewer, title=title, body=f"Number {at}")
        for at, title in enumerate(["Q/K: why?", "Q/K: why?", "CON", "../x", "é" * 300, "con"])
    ]
    create_note(viewer=viewer, title="Index", body=" ".join(f"[[note:{note.pk}]]" for note in notes))
    files = export()
    assert len({name.casefold() for name in files}) == 7
    for name in files:
        pathvalidate.validate_filename(f"{name}.md", platform="Windows")
    linked = re.findall(r"\[\[([^|\]]+)", files["Index"])
    assert [files[name].split()[-1] for name in linked] == list("012345")
    assert [path.name for path in tmp_path.iterdir()] == ["vault"]


def test_a_reading_has_front_matter_maths_and_its_figure(owner, export, tmp_path):
    paper = make_paper_with_pdf(owner, "Gates: a study", cite_key="gates20")
    reading = make_reading(owner, paper, sentence=rf"It holds \(a<b\) and $${TEX}$$", argument="## Mine\n\nWords")
    set_key_exhibit(reading=reading, exhibit=paper.exhibits.get(kind="figure"))
    write(
        reading.scope,
        "answer.doubts",
        f"![Plot]({attach_image(scope=reading.scope, content=png()).get_absolute_url()})",
    )
    text = export()["Gates a study"]
    head = yaml.safe_load(text.split("---\n")[1])
    assert (head["title"], head["citekey"], head["goal"]) == ("Gates: a study", "gates20", "know")
    assert f"It holds $a<b$ and $${TEX}$$" in text
    assert "\n#### Mine" in text
    pictures = [tmp_path / "vault" / "Papers" / name for name in re.findall(r"!\[.*?\]\((.*?)\)", text)]
    assert [path.read_bytes()[1:4] for path in pictures] == [b"PNG", b"PNG"]


def test_exporting_again_keeps_names_and_what_was_edited_there(viewer, export, tmp_path):
    edited, renamed = (create_note(viewer=viewer, title=title, body="First") for title in ("Edited", "Renamed"))
    export()
    (tmp_path / "vault/Notes/Edited.md").write_text("Mine")
    rename_note(note=renamed, title="Another name")
    for note in (edited, renamed):
        write(note, "note.body", "Second")
    for _ in range(2):
        files = export()
        assert (files["Edited"], files["Renamed"].split()[-1], len(files)) == ("Mine", "Second", 2)


def test_a_selection_holds_no_link_to_what_it_leaves_out(owner, teammate, export):
    make_paper(owner, "Other work")
    reading = make_reading(owner, sentence="Unlike [[Other work]].")
    make_reading(teammate, reading.paper, shared=True, sentence="Theirs.")
    [text] = export([reading.paper_id]).values()
    assert "Unlike Other work." in text
    assert "Theirs" not in text


def test_a_hyperparameter_comes_with_its_passage(viewer):
    row = Hyperparameter.objects.filter(reading=add_example(viewer=viewer)).exclude(place=None).first()
    written = b"".join(content for _, content in Vault(Selection(viewer)).files()).decode()
    assert f"{as_plain_markdown(row.place.quote)}” (p. {row.place.page})" in written
