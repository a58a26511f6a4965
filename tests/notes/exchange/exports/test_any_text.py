"""Whatever is typed, each format can be written, and other programs find no HTML in it."""

import random

import pytest
from bs4 import BeautifulSoup

from notes.exchange.exports import tex
from notes.exchange.exports.documents import Document
from notes.exchange.exports.latex import latex_files
from notes.exchange.exports.pandoc import pandoc_files
from notes.exchange.exports.prose import inert, without_obsidian
from notes.writing.free_notes.actions import create_note
from tests.notes.exchange.exports.test_documents import run

PIECES = [
    *(
        "\n",
        "\n",
        "\n\n",
        " ",
        " ",
        "word",
        "    ",
        "> ",
        "- ",
        "7. ",
        "# ",
        "|a|\n|-|\n|",
        "*",
        "**",
        "[",
        "]",
        "(",
        ")",
        ":",
    ),
    *("[^1]", "[^2]", "\n[^1]: ", "\n[^2]: ", "^[", "==", "%%", "\n> [!tip]- ", "\n> [!note] ", "\\", "!", "&"),
    *("<br>", "<b>", "</b>", "<eos>", "<img src=x onerror=y>", "](<script>)", "](javascript:z)", "<https://a.example>"),
]


def texts(count):
    draw = random.Random(12)
    return ["".join(draw.choices(PIECES, k=25)) for _ in range(count)]


@pytest.mark.needs("pandoc")
@pytest.mark.parametrize("rewrite", [inert, lambda prose: without_obsidian(inert(prose))], ids=["folder", "notebook"])
def test_typed_html_stays_text(rewrite, tmp_path):
    (tmp_path / "all.md").write_text("\n\nNext\n\n".join(map(rewrite, texts(2000))))
    page = BeautifulSoup(run(tmp_path, "pandoc", "--from=commonmark", "all.md"), "html.parser")
    assert page.select("eos, script, [onerror], [href^=javascript]") == []


@pytest.mark.needs("pandoc", "pdflatex", "pdftotext")
def test_documents_compile(viewer, tmp_path):
    body = "\n\nNext\n\n".join(
        text.replace("^1", f"^a{at}").replace("^2", f"^b{at}") for at, text in enumerate(texts(150))
    )
    document = Document(viewer, create_note(viewer=viewer, title="Anything", body=body))
    for name, content in (*latex_files(document), *pandoc_files(document)):
        (tmp_path / name).write_bytes(content)
    run(tmp_path, "pdflatex", "-interaction=nonstopmode", "-halt-on-error", "main")
    printed = run(tmp_path, "pdftotext", "main.pdf", "-")
    converted = run(tmp_path, "pandoc", "main.md", "--fail-if-warnings", "--to=plain")
    assert printed.count("word") == converted.count("word") == document.tree.text.count("word")


def test_a_formula_that_would_stop_tex_is_not_passed_to_it():
    assert (tex.formula("R&D"), tex.formula(r"R\&D")) == (None, r"R\&D")
