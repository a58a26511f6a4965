"""Each format goes through a real consumer: TeX, BibTeX, pandoc, a browser, a PDF library."""

import io
import json
import subprocess
import zipfile

import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect
from pypdf import PdfReader

from notes.exchange.examples.worked.building import add_example
from notes.exchange.exports import tex
from notes.passes.highlights.actions import add_highlight
from notes.passes.highlights.places import PageBox, Place
from notes.writing.free_notes.actions import create_note
from notes.writing.texts.attachments import attach_image
from readings.sources.bibliography import read_bibliography
from tests.notes.writing.texts.samples import png
from tests.support.making import make_paper, make_paper_with_pdf, make_reading, write

AWKWARD = r"50% & more_ of \input{secret} #1 {x"
BODY = rf"""# Related work

[[Gates]] began it, and [[Gates|their gate]] costs $5, @me: {AWKWARD}. Σ ≤ 稀疏 <eos>

$$S=\{{u\}},\ \begin{{matrix}}1\\0\end{{matrix}} \in \R \tag{{7}}$$

Not $\input{{secret}}$ nor $\csname input\endcsname secret $ nor $^^5cinput secret$.

- [x] one
  - two
    - three
      - four
        - [five](https://example.org/a%20b#c)

| a | $P(y|x)$ |
| --- | --: |
| [x] | 2 |

```python
print("\end{{verbatim}} \input{{secret}}")
```
"""


@pytest.fixture
def note(viewer):
    make_paper(
        viewer.user,
        "Gates",
        ["Otto Hölder", "Martin King Jr.", "Bell and Sons"],
        cite_key="gates20",
        venue=AWKWARD,
        doi=r"10.1234/a_b",
    )
    note = create_note(viewer=viewer, title=AWKWARD)
    write(
        note,
        "note.body",
        f"{BODY}\n![]({attach_image(scope=note, content=png(image_format='GIF')).get_absolute_url()})",
    )
    return note


@pytest.fixture
def download(as_owner, tmp_path):
    def get(name, pk):
        content = as_owner.get(reverse(f"exports:{name}", args=[pk])).getvalue()
        if content.startswith(b"PK"):
            zipfile.ZipFile(io.BytesIO(content)).extractall(tmp_path)
        return content

    return get


def run(folder, *command):
    finished = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, errors="replace", stdin=subprocess.DEVNULL
    )
    assert finished.returncode == 0, finished.stdout[-1500:] + finished.stderr
    return finished.stdout


def compiled(folder):
    (folder / "secret.tex").write_text("LEAKED")
    latex = ("pdflatex", "-interaction=nonstopmode", "-halt-on-error", "main")
    for command in (latex, ("bibtex", "main"), latex, latex):
        run(folder, *command)
    return " ".join(run(folder, "pdftotext", "-layout", "main.pdf", "-").split())


@pytest.mark.needs("pdflatex", "bibtex", "pdftotext")
def test_a_note_compiles_with_its_citations_and_prints_as_typed(note, download, tmp_path):
    download("latex", note.pk)
    assert r"S=\{u\},\ \begin{matrix}1\\0\end{matrix}" in (tmp_path / "main.tex").read_text()
    printed = compiled(tmp_path)
    assert "LEAKED" not in printed
    assert printed.count(AWKWARD) == 3
    assert all(
        words in printed for words in ("Hölder et al. (2020) began", "gate (Hölder et al., 2020)", "(7)", "five")
    )


@pytest.mark.needs("pdflatex", "bibtex", "pdftotext")
def test_the_worked_examples_summary_compiles(viewer, download, tmp_path):
    download("latex", add_example(viewer=viewer).pk)
    printed = compiled(tmp_path)
    assert all(words in printed for words in ("Vaswani et al. (2017)", "26.36", "Useful to me: yes"))
    assert "\\" not in printed


@pytest.mark.needs("pandoc")
def test_pandoc_finds_the_citations_and_no_raw_tex(note, download, tmp_path):
    download("pandoc", note.pk)
    tree = json.dumps(json.loads(run(tmp_path, "pandoc", "main.md", "--to", "json")))
    assert [tree.count(f'"{kind}"') for kind in ("Cite", "Table", "Image", "RawInline", "RawBlock")] == [2, 1, 1, 0, 0]
    plain = " ".join(run(tmp_path, "pandoc", "main.md", "--citeproc", "--to", "plain").split())
    assert AWKWARD in plain
    assert "2020) began it" in plain


def test_the_web_page_needs_nothing_else(note, download, tmp_path, new_page):
    (path := tmp_path / "note.html").write_bytes(download("page", note.pk))
    page, asked = new_page(path.as_uri(), offline=True), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(path.as_uri())
    expect(page.locator(".katex-display")).to_contain_text("(7)")
    expect(page.get_by_role("heading", level=1).first).to_have_text(AWKWARD)
    assert page.locator("img").evaluate("(picture) => picture.naturalWidth") > 0
    assert [url for url in asked if not url.startswith("data:")] == [path.as_uri()]


def test_bibtex_reads_back_as_it_was(note, as_owner):
    [entry] = read_bibliography(as_owner.get(reverse("exports:bibtex")).getvalue()).entries
    assert (entry.key, entry.record.title, entry.record.doi) == ("gates20", "Gates", "10.1234/a_b")
    assert entry.record.authors == ("Otto Hölder", "Martin King Jr.", "Bell and Sons")


def test_highlights_become_annotations_of_a_copy(owner, download):
    reading = make_reading(owner, make_paper_with_pdf(owner))
    boxes = [PageBox(page=2, box=(0.1, 0.2, 0.5, 0.22))]
    doubt = add_highlight(
        reading=reading, kind="doubt", place=Place(quote="Words", file=reading.paper.file_id, boxes=boxes)
    )
    write(reading.scope, doubt.slot, "Is it só?")
    annotations = [
        each.get_object() for each in PdfReader(io.BytesIO(download("annotated", reading.pk))).pages[1].annotations
    ]
    assert [each["/Contents"] for each in annotations if each["/Subtype"] == "/Highlight"] == ["Doubt: Is it só?"]


@given(
    st.lists(st.sampled_from([*"\\{}^$%@ x\n", "input", "begin", "{matrix}", "end", "alpha", "5c"]), max_size=12).map(
        "".join
    )
)
def test_a_formula_that_passes_has_only_known_commands(typed):
    if (safe := tex.formula(typed)) is not None:
        assert not any(way in safe.replace("\\\\", "").replace("\\^", "") for way in ("\\input", "^^"))
