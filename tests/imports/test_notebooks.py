import shutil
from pathlib import Path

import pytest

from notes.imports.files import open_importable
from notes.imports.notebooks import Notebook
from notes.texts.models import Link, Text
from tests.hosting.everything import everything
from tests.support.making import write
from tests.texts.samples import png


@pytest.fixture
def vault(tmp_path):
    files = {
        "Gates.md": b"---\ntags: [ml]\n---\n"
        b"See [[topics/Softmax#Limits|its limits]], [this](a/Index.md) and `[[x]]`. ![[plot.png|300]]",
        "topics/Softmax.md": "H\u00f6lder\r\n[[gates]] and [[b/Index]]".encode("utf-16"),
        "a/Index.md": b"First",
        "b/Index.md": b"Second",
        "media/plot.png": png(),
        ".obsidian/hidden.md": b"settings",
        "Long.md": b"word " * 200_000,
    }
    for name, content in files.items():
        (path := tmp_path / "vault" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return tmp_path / "vault"


def bring_in(source, viewer):
    return source.bring_in(viewer, lambda tally: None)


@pytest.mark.parametrize("zipped", [False, True])
def test_a_vault_comes_in_with_its_links_and_images(viewer, vault, zipped):
    source = open_importable(Path(shutil.make_archive(vault, "zip", vault)), "v.zip") if zipped else Notebook.at(vault)
    tally = bring_in(source, viewer)
    assert (tally.new, tally.broken) == (4, 1)
    assert "Long.md" in tally.problems[0]
    assert set(Link.objects.values_list("text__scope__title", "note__title")) == {
        ("Gates", "Softmax"),
        ("Gates", "Index"),
        ("Softmax", "Gates"),
        ("Softmax", "b/Index"),
    }
    gates = Text.objects.get(scope__title="Gates")
    assert all(part in gates.html for part in ("<code>[[x]]</code>", ' src="/attachments/', "tags: [ml]"))
    assert Text.objects.get(scope__title="Softmax").body.startswith("Hölder\n")


def test_importing_again_leaves_an_edited_note_alone(viewer, vault):
    bring_in(Notebook.at(vault), viewer)
    write(Text.objects.get(scope__title="Index").scope, "note.body", "Edited here.")
    before = everything()
    assert bring_in(Notebook.at(vault), viewer).new == 0
    assert everything() == before
