import random
import re
from hashlib import sha256
from uuid import uuid5

import pytest

from notes.exchange.exports.records import records
from notes.exchange.exports.selection import Selection
from notes.exchange.imports.folder.mentions import rewritten
from notes.exchange.imports.json_export.importer import Export
from notes.writing.free_notes.actions import create_note, rename_note
from notes.writing.texts.attachments import attach_image
from notes.writing.texts.folio import Folio
from notes.writing.texts.models import NOTE_BODY, Attachment, Link, Text
from readings.site.signals import rebuild_requested
from readings.teams.access import Viewer
from readings.teams.models import Scope
from tests.notes.exchange.backups.everything import everything
from tests.notes.exchange.imports.folders import archive, edges, folder, imported, text_of
from tests.notes.writing.texts.samples import png
from tests.support.making import make_paper, write
from tests.support.pdfs import paper_pdf

SVG = '<svg xmlns="http://www.w3.org/2000/svg"><script>run()</script></svg>'
VAULT = {
    "Gates.md": "---\ntags: [ml]\n---\n"
    "See [[topics/Softmax#Limits|its limits]], [this](a/Index.md) and `[[x]]`. ![[plot.png|300]]",
    "topics/Softmax.md": "Hölder\r\n[[gates]] and [[b/Index]]".encode("utf-16"),
    "a/Index.md": "First",
    "b/Index.md": "Second",
    "media/plot.png": png(),
    ".obsidian/hidden.md": "settings",
    "Long.md": "word " * 200_000,
}


@pytest.fixture
def bring(viewer, tmp_path):
    paths = (tmp_path / f"vault{number}" for number in range(9))
    return lambda files, pack=folder: imported(viewer, pack(next(paths), files))


def led_to(title, library):
    """The first words of the notes that a note's links lead to."""
    links = Link.objects.filter(text__scope__title=title, text__scope__library=library).order_by("pk")
    return [link.note and link.note.texts.get().excerpt for link in links]


@pytest.mark.parametrize("pack", [folder, archive])
def test_a_vault_comes_in_with_its_links_and_images(bring, pack):
    tally = bring(VAULT, pack)
    assert (tally.new, tally.broken) == (4, 1)
    assert "Long.md" in tally.problems[0]
    assert edges() == {("Gates", "Softmax"), ("Gates", "Index"), ("Softmax", "Gates"), ("Softmax", "b/Index")}
    assert all(part in text_of("Gates").html for part in ("<code>[[x]]</code>", ' src="/attachments/', "tags: [ml]"))
    assert text_of("Softmax").body.startswith("Hölder\n")


def test_importing_again_changes_nothing_however_it_is_packed(bring):
    bring(VAULT)
    write(text_of("Index").scope, NOTE_BODY, "Edited here.")
    before = everything()
    again = bring({f"My vault/{name}": content for name, content in VAULT.items()}, archive)
    assert (again.new, again.remarks) == (0, [])
    assert everything() == before


def test_all_that_stays_behind_is_named(bring):
    tally = bring(
        {
            "Done.md": "Done ✅ [[Gone]] [data](data.csv) ![](torn.png) ![[figure.svg]] [web](https://example.org/a.md)",
            "Old.md": "Müller".encode("cp1252"),
            "Binary.md": b"\0\1\2",
            "data.csv": "a,b",
            "torn.png": png()[:60],
            "unused.png": png(),
            "figure.svg": SVG,
            ".obsidian/app.json": "{}",
            ".obsidian/plugins/main.js": "",
            "a/.DS_Store": "",
        }
    )
    assert text_of("Done").body.startswith("Done ✅ [[Gone]] [data](data.csv)")
    assert text_of("Old").body == "Müller"
    assert [line.partition(": ")[0] for line in tally.problems] == ["Binary.md", "torn.png"]
    assert [line[:30] for line in tally.remarks] == ["Old.md: This file is not UTF-8"]
    assert tally.left_out[0] == "Hidden files and folders: .DS_Store, .obsidian"
    assert [line.partition(": ")[0] for line in tally.left_out[1:]] == [
        *(f"“{name}” in Done.md" for name in ("Gone", "data.csv", "torn.png")),
        *("figure.svg", "data.csv", "unused.png"),
    ]


def test_links_lead_to_the_vaults_own_files_for_good(bring, viewer, owner, stranger):
    older = [create_note(viewer=viewer, title=title, body="older") for title in ("Ideas", "Lost", "Former")]
    rename_note(note=older[2], title="Latter")
    make_paper(owner, "Gated Units")
    bring({"Plan.md": "earlier import"})
    names = ["Ideas", "Plan", "Resume", "Résumé", "Former", "Gated Units"]
    home = " ".join(f"[[{name}]]" for name in [*names, "Lost", "Idéas"])
    tally = bring({"A home.md": home} | {f"{name}.md": f"new {name}" for name in names})
    assert [line.partition(" in ")[0] for line in tally.left_out] == ["“Lost”", "“Idéas”"]
    expected = [*(f"new {name}" for name in names), None, None]
    assert led_to("A home", viewer.library) == expected

    text = text_of("A home")
    for note in Scope.objects.filter(texts__body__in=["new Ideas", "new Résumé"]):
        rename_note(note=note, title=f"Renamed {note.title}")
    write(text.scope, NOTE_BODY, "")
    write(text.scope, NOTE_BODY, text.body)
    rebuild_requested.send(None)
    assert led_to("A home", viewer.library) == expected

    elsewhere, exported = Viewer.of(stranger), list(records(Selection(viewer), with_pdfs=False))
    Export(lambda: exported, files_are_here=True).bring_in(elsewhere, lambda tally: None)
    assert sorted(led_to("A home", elsewhere.library), key=str) == sorted(expected, key=str)


def test_a_file_on_its_own_links_into_the_library(viewer, tmp_path):
    create_note(viewer=viewer, title="Ideas")
    assert not imported(viewer, folder(tmp_path, {"One.md": "[[Ideas]]"}) / "One.md").left_out
    assert edges() == {("One", "Ideas")}


def test_a_note_that_stays_says_which_changed_files_it_does_not_get(bring):
    bring({"A.md": "[[B]] ![[c.png]]", "B.md": "first", "c.png": png()})
    tally = bring({"A.md": "[[B]] ![[c.png]]", "B.md": "second", "c.png": png(image_format="GIF")})
    assert (tally.new, [line.partition(": ")[0] for line in tally.remarks]) == (1, ["c.png in A.md", "“B” in A.md"])


@pytest.mark.parametrize(
    "aliases",
    ["aliases: [GLU, No]", "aliases:\n- GLU\n- 'No'\ndate: {{date}} x", "alias: GLU, No", "aliases:\n\t- GLU\n\t- No"],
)
def test_aliases_lead_to_their_note_in_the_vault_and_afterwards(bring, viewer, aliases):
    bring({"A.md": "[[glu]]", "Gates.md": f"---\n{aliases}\n---\nText"})
    create_note(viewer=viewer, title="Later", body="[[No]]")
    assert edges() == {("A", "Gates"), ("Later", "Gates")}


@pytest.mark.parametrize(
    ("typed", "title", "fragment", "words"),
    [
        ("[[#Top]]", "A", "#h-top", "Top"),
        ("[up](#the-top)", "A", "#h-thetop", "up"),
        ("[[B#Two words]]", "B", "#h-twowords", "B › Two words"),
        ("[[b#Outer#Inner|there]]", "B", "#h-inner", "there"),
        ("[there](../B.md#Two%20words)", "B", "#h-twowords", "there"),
        ("[[B#^block]]", "B", "", "B"),
        ("![[B]]", "B", "", "B"),
        ("[[C# (1)]]", "C# (1)", "", "C# (1)"),
        ("[[C# (1)#Types]]", "C# (1)", "#h-types", "C# (1) › Types"),
        ("[see [1]](<C%23 (1).md> 'Title')", "C# (1)", "", "see 1"),
        ("| a |\n|---|\n| [[B\\|cell]] |", "B", "", "cell"),
        ("[[Index]]", "sub/Index", "", "Index"),
    ],
)
def test_each_way_to_link_to_a_note(bring, viewer, typed, title, fragment, words):
    files = {"sub/A.md": typed, "B.md": "b", "C# (1).md": "c", "other/Index.md": "far", "sub/Index.md": "near"}
    bring(files)
    html = Folio(viewer, text_of("A").scope).html(NOTE_BODY)
    address = f"/notes/{text_of(title).scope_id}/{fragment}"
    assert re.findall(r'<a class="wikilink" href="([^"]*)"[^>]*>([^<]*)', html) == [(address, words)]


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("![](plot%20(1).png)", "![](URL)"),
        ("![a](plot (1).png)", "![a](URL)"),
        (r"![a](plot%20\(1\).png)", "![a](URL)"),
        ('![The $x$ axis](<media/plot (1).png> "A title")', '![The $x$ axis](URL "A title")'),
        ("![[PLOT (1).png|words|300x200]]", r"![words\|300](URL)"),
        ('<img src="media/plot%20(1).png" alt="a" width=300>', r"![a\|300](URL)"),
        ('<img src="media/plot%20(1).png" alt="a" width="50%">', "![a](URL)"),
        ("[![a](plot%20(1).png)](https://example.org)", "[![a](URL)](https://example.org)"),
        ('![a][p]\n\n[p]: plot%20(1).png "T"', '![a][p]\n\n[p]: URL "T"'),
        ("![[figure.svg]]", "![](URL)"),
        ("![[slides.pdf#page=3]]", "[slides.pdf, page 3](URL)"),
        ("[the talk](media/slides.pdf)", "[the talk](URL)"),
    ],
)
def test_each_way_to_show_a_file(bring, as_owner, typed, written):
    media = {"media/plot (1).png": png(), "media/figure.svg": SVG}
    bring({"A.md": typed} | media | ({"media/slides.pdf": paper_pdf()} if "pdf" in typed else {}))
    url = Attachment.objects.get().get_absolute_url()
    assert text_of("A").body == written.replace("URL", url)
    assert url in text_of("A").html
    assert as_owner.get(url).status_code == 200


def test_a_text_whose_mentions_are_all_left_alone_is_unchanged():
    chance = random.Random(1)
    pieces = [
        "[",
        "]",
        "(",
        ")",
        "![",
        "[[",
        "]]",
        "](",
        "a.png",
        " ",
        "\n",
        "$",
        "`",
        '"',
        "\\",
        "<img src=",
        ">",
        "]: ",
    ]
    for _ in range(1500):
        text = "".join(chance.choices(pieces, k=25))
        assert rewritten(text, lambda mention: None) == text


def as_version_1_imported(viewer, title, read_as, stored=None):
    note_id = uuid5(viewer.library.pk, f"{viewer.user.pk} {title!a} {sha256(read_as.encode()).hexdigest()}")
    note = create_note(viewer=viewer, title=title, note_id=note_id)
    write(note, NOTE_BODY, stored(note) if stored else read_as)
    return note


def test_a_vault_that_the_first_release_misread_is_mended_and_not_doubled(viewer, tmp_path):
    home = "[[Übersicht]] ![[a.png]] ![[b.svg]]"
    files = {"v/Home.md": home, "v/Übersicht.md": "Done ✅", "v/z/Home.md": "Deep", "v/Edited.md": "[[Home#A]]"}

    def with_its_image(note):
        return home.replace("![[a.png]]", attach_image(scope=note, content=png()).markdown(""))

    as_version_1_imported(viewer, "Home", home, with_its_image)
    as_version_1_imported(viewer, "├£bersicht", "Done ✅".encode().decode("cp1252"))
    as_version_1_imported(viewer, "v/z/Home", "Deep")
    write(as_version_1_imported(viewer, "Edited", "[[Home#A]]"), NOTE_BODY, "Mine")
    before = everything()
    assert imported(viewer, folder(tmp_path, {"Home.md": home}) / "Home.md").new == 0
    assert everything() == before

    files |= {"v/a.png": png(), "v/b.svg": SVG}
    path = archive(tmp_path / "v", files, names_in="utf-8")
    assert (imported(viewer, path).known, Text.objects.count()) == (4, 4)
    assert (text_of("Übersicht").body, text_of("Edited").body) == ("Done ✅", "Mine")
    assert edges() == {("Home", "Übersicht")}
    assert text_of("Home").html.count("<img") == Attachment.objects.count() == 2
    before = everything()
    assert not imported(viewer, path).remarks
    assert not imported(viewer, folder(tmp_path, files) / "v").remarks
    assert everything() == before
