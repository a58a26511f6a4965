"""Macros, labels and unusual commands leave in a form that TeX, pandoc and Obsidian take. Each text keeps its own."""

import json
import re
from itertools import accumulate

import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from notes.exchange.exports import tex
from notes.exchange.exports.documents import Document
from notes.exchange.exports.latex import latex_source
from notes.exchange.exports.pandoc import pandoc_files
from notes.exchange.exports.selection import Selection
from notes.exchange.exports.vault import Vault
from notes.writing.free_notes.actions import create_note
from notes.writing.markup import render
from readings.maths.report import inspect
from tests.notes.exchange.exports.test_documents import run
from tests.support.corpus import CORPUS
from tests.support.making import make_reading, write

FIRST = r"""$\newcommand{\own}{\mathrm{first}} \renewcommand{\beta}{\mathrm{mine}}$
Here $\own$ and $\beta$, by \eqref{eq:b}.

\begin{align}
a &= 1 \label{eq:a} \\
b &= 2 \nonumber \\
c &= \own \label{eq:b}
\end{align}
"""
SECOND = r"""$\newcommand{\own}{\mathrm{second}}$ There $\own$ and $\beta$, by \eqref{eq:b}.

$$d = 4 \label{eq:b}$$
"""
UNUSUAL = r"""$\ce{2H2 + O2 ->[heat] 2H2O}$, $\pu{9.8 m s-2}$, $\mathbbm{1}_A \mathds{1} \mathds{R}$, 3$\times$3,
$\cancel{x} \mathscr{L} \ket{0} \textcolor{teal}{y} \xmapsto{f}$, $\def\v{\ensuremath{v}\xspace}\v$

\begin{eqnarray} a &=& b \label{a b_c} \\ &\le& c \end{eqnarray}

\begin{multline} a \\ + b \label{long} \end{multline}

# On \eqref{long} and $$x \label{up}$$

See \ref{a b_c} and \eqref{up}.

| $a \\ b$ | $$\begin{split} a &= b \\ &= c \end{split}$$ |
| --- | --- |
| $x_\neq^α \hat α$ | $\bm{\boldsymbol{\boldsymbol{x}}} \colorbox{red}{x}$ |
"""
SLIPS = [
    *("x^1^2", "x_", r"\frac{a}", r"\sqrt[}]{x}", r"\left( x", r"\left x \right)", r"\text{a_b}", r"\text{\alpha}"),
    *(r"\mathbf{$}", r"x\limits_a", r"a \over b \over c", r"\hspace{x}", r"\begin{cases}a&b&c\end{cases}", "a & b"),
    *(r"\left({a\middle|b}\right)", r"\text{\'}"),
    *(r"\sqrt[\sqrt[3]{2}]{x}", r"\hspace{99999pt}", r"\bigstar\limits_a", r"\begin{CD}A@>f B\end{CD}"),
    *(r"\begin{alignedat}{1}a&b&c\end{alignedat}", r"\begin{gather*}\begin{equation*}a\end{equation*}\end{gather*}"),
]
# KaTeX takes these as they are, and TeX only once they are respelt.
LAX = [r"\bm{x^*}^T", r"\boldsymbol{\theta_t}_i", "f' ^2", r"\=a \'x", r"\sqrt\ldots", "x\x7fy\x01z"]
LAX += [r"\boldsymbol{\rm x}", r"\bm{\Huge x}", r"\bm{{a}\operatorname{f}}", r"\bm{\color{red}x}", r"\bm\dots"]
LAX += [r"\boldsymbol{\begin{matrix}a&b\end{matrix}}"]
LAX += [r"\begin{CD}A @>f>> B \\ @VVgV @| \\ C @= D\end{CD}", r"\left(a\middle|{b}\middle|c\right)"]
COMMANDS = r"\bm \= \frac \sqrt \text \max \left( \right) \\ \begin{cases} \end{cases}".split()  # noqa: SIM905
HARMFUL = [
    r"\def\a{\input}\a{secret}",
    r"\newcommand{\a}[1]{#1}\a{\input{secret}}",
    r"\let\a\write\a18{touch made}",
    r"\def\a{\immediate\openout1=made}\a",
    r"\renewcommand{\section}{}\renewcommand{\end}{}\def\textbf{\input{secret}}x",
    r"\ce{\input{secret}} \ce{$\input{secret}$} \pu{^^5cinput secret}",
    r"\def\a{^}\a\a5cinput secret",
    r"x \tag{\input{secret}}\label{a\input{secret}} \eqref{a\input{secret}}",
    r"\textcolor{red}{\input{secret}}",
    r"\def\a{\a}\a",
    r"\^^69nput secret x",
    r"\in\begin{equation}\end{equation}put secret x",
    r"\^\begin{equation}^69nput secret x\end{equation}",
    r"\begin{matrix}\\begin{equation}input secret x\end{matrix}",
]


@pytest.fixture
def reading(owner):
    reading = make_reading(owner)
    write(reading.scope, "answer.context", FIRST)
    write(reading.scope, "answer.contributions", SECOND)
    return reading


def compiled(document, folder):
    """What the PDF says, the files that TeX read, and what the export left out."""
    source, references, left_out = latex_source(document)
    for name, content in {"main.tex": source, "references.bib": references, "secret.tex": "LEAKED"}.items():
        (folder / name).write_text(content)
    for _ in range(2):
        log = run(folder, "pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-recorder", "main")
    assert not re.search("multiply.defined|Reference .* undefined", log)
    words = " ".join(run(folder, "pdftotext", "-layout", "main.pdf", "-").split())
    return words, (folder / "main.fls").read_text(), left_out


@pytest.mark.needs("pdflatex", "pdftotext")
def test_two_texts_with_the_same_macro_and_label_compile_side_by_side(viewer, reading, tmp_path):
    words, _, left_out = compiled(Document(viewer, reading.scope), tmp_path)
    assert "Here first and mine, by (2). a=1 (1) b=2 c=first (2)" in words.replace(" = ", "=")
    assert "There second and β, by (1). d=4 (1)" in words.replace(" = ", "=")
    assert re.findall(r"\\eqref\{(.*?)\}", (tmp_path / "main.tex").read_text()) == ["eq:b", "eq:b-2"]
    assert left_out == []


@pytest.mark.needs("pdflatex", "pdftotext")
def test_unusual_commands_need_no_unusual_package(viewer, tmp_path):
    note = create_note(viewer=viewer, title="Unusual", body=UNUSUAL)
    words, read, left_out = compiled(Document(viewer, note), tmp_path)
    assert left_out == []
    assert "heat" in words
    assert "On (3) and x See 1 and (4)." in words
    assert not re.search(r"/(?:mhchem|bbm|dsfont)\.sty", read)


@pytest.mark.needs("pdflatex", "pdftotext")
def test_no_formula_reads_writes_or_redefines(viewer, tmp_path):
    body = "\n\n".join(f"$${typed}$$ ${typed}$" for typed in HARMFUL) + "\n\n# Still a **heading**"
    words, read, _ = compiled(Document(viewer, create_note(viewer=viewer, title="Harm", body=body)), tmp_path)
    assert "Still a heading" in words
    assert "LEAKED" not in words
    assert not re.search(r"^\w+ (?:\./)?(?:secret|made)", read, re.M)


@pytest.mark.needs("pandoc")
def test_pandoc_is_given_no_such_formula_to_hand_on_to_tex(viewer, tmp_path):
    note = create_note(viewer=viewer, title="Harm", body="\n\n".join(f"$${typed}$$" for typed in HARMFUL))
    (tmp_path / "main.md").write_bytes(dict(pandoc_files(Document(viewer, note)))["main.md"])
    assert not re.search(r"\\input|\^\^", run(tmp_path, "pandoc", "main.md", "--to", "latex"))


@pytest.mark.needs("pdflatex", "pdftotext")
def test_a_formula_with_a_slip_is_mended_or_printed_as_source_and_stops_no_other(viewer, tmp_path):
    body = "\n\n".join(f"$${typed}$$" for typed in SLIPS + LAX)
    _, _, left_out = compiled(Document(viewer, create_note(viewer=viewer, title="Slips", body=body)), tmp_path)
    assert left_out == [*map(tex.printed_as_source, SLIPS)]


@pytest.mark.needs("pdflatex", "pdftotext")
def test_control_characters_in_words_stop_nothing(viewer, tmp_path):
    note = create_note(viewer=viewer, title="Pasted", body="one\x7ftwo\x01three `four\x1bfive`")
    assert "one two three four five" in compiled(Document(viewer, note), tmp_path)[0]


@given(st.lists(st.sampled_from([*"{}[]^_&$' xα", *COMMANDS]), max_size=10).map("".join))
def test_a_formula_that_passes_is_balanced_and_passes_again_unchanged(typed):
    if (safe := tex.formula(typed)) is not None:
        assert min(accumulate((sign == "{") - (sign == "}") for sign in f" {safe}")) == 0
        assert (safe.count("{"), safe.count(r"\left")) == (safe.count("}"), safe.count(r"\right"))
        assert tex.formula(safe) == safe


@pytest.mark.needs("pandoc")
def test_pandoc_reads_every_formula_as_maths_that_it_can_convert(viewer, tmp_path):
    note = create_note(viewer=viewer, title="Both", body=FIRST + r"So 3$\times$3, $\ce{H2O}$ and $\mathbbm{1}$.")
    (tmp_path / "main.md").write_bytes(dict(pandoc_files(Document(viewer, note)))["main.md"])
    assert json.dumps(json.loads(run(tmp_path, "pandoc", "main.md", "--to", "json"))).count('"Math"') == 6
    html = run(tmp_path, "pandoc", "main.md", "--mathml", "--fail-if-warnings")
    assert "by (2)." in " ".join(html.split())
    assert re.findall(r"<mtext[^>]*>(\(.\))", html) == ["(1)", "(2)"]


def test_the_markdown_folder_keeps_plain_formulas_and_spells_out_the_others(viewer, reading):
    plain = "$$\n\\begin{align}\n  a &= b\n\\end{align}\n$$ and $ x_1 $"
    create_note(viewer=viewer, title="Plain", body=f"{plain} %%$\\own$%%")
    files = {name: content.decode() for name, content in Vault(Selection(viewer)).files()}
    assert "$$\n\\begin{align}\n  a &= b\n\\end{align}\n$$ and $x_1$ %%$\\own$%%" in files["Notes/Plain.md"]
    [paper] = (content for name, content in files.items() if name.startswith("Papers/"))
    assert r"%%`\newcommand{\own}{\mathrm{second}}`%% There $\mathrm{second}$ and $\beta$, by (1)." in paper
    assert r"Here $\mathrm{first}$ and $\mathrm{mine}$, by (2)." in paper
    assert r"$$d = 4 \tag{1}$$" in paper


def test_the_web_page_typesets_them_offline(viewer, as_owner, tmp_path, new_page):
    note = create_note(viewer=viewer, title="All", body=FIRST + UNUSUAL)
    (path := tmp_path / "note.html").write_bytes(as_owner.get(reverse("exports:page", args=[note.pk])).getvalue())
    page = new_page(path.as_uri(), offline=True)
    page.goto(path.as_uri())
    expect(page.locator(".katex")).to_have_count(16)
    expect(page.locator(".katex-error, .katex [style*='#cc0000']")).to_have_count(0)
    page.get_by_role("link", name="(2)").click()
    expect(page.locator(".math:target")).to_contain_text("first")


@pytest.mark.corpus
@pytest.mark.needs("pdflatex", "pdftotext")
@pytest.mark.parametrize("source", sorted(CORPUS.glob("sources/*.gz")) or [None], ids=lambda path: path and path.name)
def test_a_real_papers_equations_and_symbols_compile(viewer, source, tmp_path):
    labels = json.loads(source.with_name(source.name.split(".")[0] + ".json").read_text(encoding="utf-8"))
    maths = inspect(source, source.parent / labels["pdf"])
    equations, symbols = ([each["tex"] for each in maths[kind] if each["tex"]] for kind in ("equations", "symbols"))
    lines = [*(f"$$\n{each}\n$$\n" for each in equations), "| Symbol | Meaning |\n| --- | --- |"]
    body = "\n".join(lines + [f"| ${each}$ | its meaning |" for each in symbols])
    assert [formula.tex for formula in render(body).formulas] == equations + symbols
    _, _, left_out = compiled(Document(viewer, create_note(viewer=viewer, title="Quoted", body=body)), tmp_path)
    assert left_out == []
