"""A document as a LaTeX article that needs only what a basic TeX installation has."""

import io
import re
from collections.abc import Iterator
from textwrap import shorten
from urllib.parse import quote

from PIL import Image

from notes.exchange.exports import bibtex, latex_maths, omissions, tex
from notes.exchange.exports.bibtex_spelling import with_maths
from notes.exchange.exports.documents import POINTS_PER_PIXEL, Citation, Document, Enclosed, Footnotes, Node
from notes.exchange.exports.portable import Enclosure
from notes.exchange.exports.prose import SCHEMES
from notes.exchange.exports.vault import File

PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage[a4paper,margin=27mm]{geometry}
\usepackage{iftex,amsmath,amssymb,bm,array,booktabs,longtable,graphicx,xcolor,parskip}
\ifPDFTeX
\usepackage[T1]{fontenc}
\usepackage{lmodern}
%s
\fi
%s
\usepackage[round]{natbib}
\usepackage[hidelinks,hyperfootnotes=false]{hyperref}
\setcounter{secnumdepth}{0}
\setcounter{MaxMatrixCols}{40}
\setlength{\emergencystretch}{3em}
\renewcommand{\labelenumii}{\arabic{enumii}.}
\renewcommand{\labelenumiii}{\arabic{enumiii}.}
\renewcommand{\labelenumiv}{\arabic{enumiv}.}
\newcommand{\marked}[1]{\textcolor{orange!70!black}{\emph{#1}}}
\newcommand{\sized}[2]{%%
  \includegraphics[width=\ifdim#1>\linewidth\linewidth\else#1\fi,height=0.9\textheight,keepaspectratio]{#2}}
\newsavebox{\picturebox}
\newcommand{\fitted}[1]{\sbox{\picturebox}{\includegraphics[scale=0.3]{#1}}%%
  \ifdim\wd\picturebox>\linewidth\resizebox{\linewidth}{!}{\usebox{\picturebox}}\else\usebox{\picturebox}\fi}
"""
COMMANDS = {
    **dict.fromkeys(("strong", "b"), "textbf"),
    **dict.fromkeys(("em", "i", "u"), "emph"),
    **dict.fromkeys(("code", "kbd"), "texttt"),
    "mark": "marked",
    "sub": "textsubscript",
    "sup": "textsuperscript",
}
HEADINGS = {"h1": "section", "h2": "section", "h3": "subsection", "h4": "subsubsection"} | dict.fromkeys(
    ("h5", "h6"), "paragraph"
)
ENVIRONMENTS = {"ul": "itemize", "ol": "enumerate", "blockquote": "quote"}
COUNTERS = ("enumi", "enumii", "enumiii", "enumiv")
DEEPEST = len(COUNTERS)  # LaTeX nests lists no further.
LINE_CHARACTERS = 84


def latex_files(document: Document) -> Iterator[File]:
    source, references, left_out = latex_source(document)
    yield "main.tex", source.encode()
    if references:
        yield "references.bib", references.encode()
    yield from map(_for_tex, document.files)
    yield omissions.report(left_out + document.left_out)


def latex_source(document: Document) -> tuple[str, str, list[str]]:
    """The article, its bibliography, and what of the document it cannot show."""
    writer = _Writer(document)
    references = "".join(bibtex.entry(paper) for paper in document.cited)
    about = rf"\\[0.6em] \large Notes on \citet{{{bibtex.key_of(document.paper)}}}" if document.paper else ""
    about += (
        rf"\\[0.3em] \textbf{{{document.paper.withdrawal_notice}}}"
        if document.paper and document.paper.withdrawn
        else ""
    )
    body = "\n".join(
        [
            rf"\title{{{with_maths(document.title)}{about}}}",
            rf"\author{{{tex.words(document.author)}}}",
            r"\date{}",
            "\\begin{document}\n\\maketitle\n",
            re.sub(r"\n\s*\n", "\n\n", writer.body()).strip(),
            "\n\\bibliographystyle{plainnat}\n\\bibliography{references}" if references else "",
            "\\end{document}\n",
        ]
    )
    if letters := tex.unprintable(body + references):
        some = shorten(" ".join(letters), 80, placeholder=" …")
        writer.left_out.append(f"Characters that pdfLaTeX prints as their code points: {some}")
    source = (
        PREAMBLE % ("\n".join(tex.declarations(body + references)), "\n".join(latex_maths.definitions(body))) + body
    )
    return source, references, list(dict.fromkeys(writer.left_out))


def _file_name(picture: Enclosure) -> str:
    return re.sub(r"\.(gif|webp)$", ".png", picture.name)


def _for_tex(picture: Enclosure) -> File:
    if _file_name(picture) == picture.name:
        return picture.name, picture.content
    Image.open(io.BytesIO(picture.content)).convert("RGBA").save(png := io.BytesIO(), "PNG")
    return _file_name(picture), png.getvalue()


class _Writer:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.tree = document.tree
        self.footnotes = Footnotes(self.tree)
        self.left_out: list[str] = []
        # The label and the number of each command that refers to an equation.
        self.references: dict[str, tuple[str, str]] = {}
        self.depth = self.numbered_depth = 0
        # In a heading or a table's cell, which takes no displayed formula.
        self.in_line = False
        # Nor does that take a footnote, and neither does a command's argument. Theirs wait until they end.
        self.in_argument = False
        self.waiting: list[tuple[int, Node]] = []

    def body(self) -> str:
        written = self.inside(self.tree)
        for unmarked in self.footnotes.unmarked():
            self.waiting.append(unmarked)
            written += self._waiting_footnotes()
        for command, (label, number) in self.references.items():
            if rf"\label{{{label}}}" not in written:  # Its equation is printed as source, or in a table.
                written = written.replace(command, number)
        return written

    def inside(self, node: Node) -> str:
        return "".join(tex.words(child) if isinstance(child, str) else self._node(child) for child in node.children)

    def _node(self, node: Node) -> str:
        match node.tag:
            case "sup" if node.is_a("footnote-mark"):
                return self._mark(node)
            case "p" | "div" | "summary":
                return f"\n\n{self.inside(node)}\n\n"
            case tag if tag in HEADINGS:
                return f"\n\n\\{HEADINGS[tag]}*{{{self._line(node)}}}{self._waiting_footnotes()}\n\n"
            case tag if tag in COMMANDS:
                return self._command(COMMANDS[tag], node)
            case tag if tag in ENVIRONMENTS:
                return self._nested(node)
            case "del":
                return f"[struck out: {self.inside(node)}]"
            case "br":
                return " " if self.in_line else "\\leavevmode\\newline "
            case "hr":
                return "\n\n\\rule{\\linewidth}{0.4pt}\n\n"
            case "input":
                return r"$\boxtimes$" if "checked" in node.attributes else r"$\square$"
            case "pre":
                lines = (tex.words(line.expandtabs(4)).replace(" ", "\\ ") for line in node.text.rstrip().split("\n"))
                set_lines = "\\\\\n".join(rf"\mbox{{}}{line}".replace("--", "-{}-") for line in lines)
                return f"\n\n{{\\small\\ttfamily\\raggedright\\frenchspacing\n{set_lines}\\par}}\n\n"
            case "table":
                return self._table(node) + self._waiting_footnotes()
            case "a" if re.fullmatch(latex_maths.LABEL, label := node.attributes.get("data-label") or ""):
                return self._reference(node, label)
            case "a" if re.match(f"(?:{SCHEMES}):", address := node.attributes.get("href") or ""):
                safe = re.sub("[%#&]", r"\\\g<0>", quote(address, safe="/:;,()+@!*'?=&%#"))
                return rf"\href{{{safe}}}{{{self.inside(node)}}}"
            case "span" if node.attributes.get("class") == "math":
                return self._formula(node)
            case "span" if thing := self.document.object_at(node.attributes.get("data-target")):
                return self._object(thing)
        return self.inside(node)

    def _line(self, node: Node) -> str:
        self.in_line = True
        line = " ".join(self.inside(node).split())
        self.in_line = False
        return line

    def _mark(self, mark: Node) -> str:
        number, note = self.footnotes.at(mark)
        if note and not (self.in_line or self.in_argument):
            return self._command(f"footnote[{number}]", note)
        self.waiting += [(number, note)] if note else []
        return rf"\textsuperscript{{{number}}}"

    def _command(self, name: str, node: Node) -> str:
        return rf"\{name}{{{self._argument(node)}}}{self._waiting_footnotes()}"

    def _argument(self, node: Node) -> str:
        within, self.in_argument = self.in_argument, True
        words = self.inside(node)
        self.in_argument = within
        return words.strip("\n")

    def _waiting_footnotes(self) -> str:
        written = ""
        while self.waiting and not (self.in_line or self.in_argument):
            number, note = self.waiting.pop(0)
            written += rf"\footnotetext[{number}]{{{self._argument(note)}}}"
        return written

    def _nested(self, node: Node) -> str:
        self.depth += 1
        self.numbered_depth += node.tag == "ol"
        if node.tag == "blockquote":
            content = self.inside(node)
        elif self.depth > DEEPEST:
            items = enumerate((self.inside(item).strip() for item in node.find("li")), node.start)
            content = "".join(f"\n\n{f'{number}.' if node.tag == 'ol' else '--'} {item}" for number, item in items)
        else:
            content = "\n".join(rf"\item{{}} {self.inside(item).strip()}" for item in node.find("li"))
            if node.start != 1:
                content = f"\\setcounter{{{COUNTERS[self.numbered_depth - 1]}}}{{{node.start - 1}}}\n{content}"
        self.depth -= 1
        self.numbered_depth -= node.tag == "ol"
        name = ENVIRONMENTS[node.tag]
        return f"\n\\begin{{{name}}}\n{content}\n\\end{{{name}}}\n" if self.depth < DEEPEST else content

    def _formula(self, node: Node) -> str:
        source, displayed = node.text.strip(), "data-display" in node.attributes and not self.in_line
        written = latex_maths.typeset(source, displayed=displayed, typed=node.attributes.get("data-typed") or "")
        if written is None:
            self.left_out.append(tex.printed_as_source(source))
        return written or rf"\texttt{{{tex.words(' '.join(source.split()))}}}"

    def _reference(self, node: Node, label: str) -> str:
        command = rf"\{'eq' * node.text.startswith('(')}ref{{{label}}}"
        self.references[command] = label, tex.words(node.text)
        return command

    def _object(self, thing: Citation | Enclosed) -> str:
        if isinstance(thing, Citation):
            key = bibtex.key_of(thing.paper)
            return rf"{tex.words(thing.label)}~\citep{{{key}}}" if thing.label else rf"\citet{{{key}}}"
        name = _file_name(thing.file)
        link = rf"\texttt{{{name}}}"
        if not thing.is_picture:
            return f"(see {link})"
        if name.endswith(".svg"):
            self.left_out.append(f"The picture {name} lies beside main.tex but is not in it: LaTeX places no SVG.")
            return f"[{tex.words(thing.description or 'A picture')}: see {link}]"
        if thing.width:
            return rf"\sized{{{round(thing.width * POINTS_PER_PIXEL)}pt}}{{{name}}}"
        return rf"\fitted{{{name}}}"

    def _table(self, node: Node) -> str:
        rows = [row.find("th", "td") for row in node.find("tr")]
        columns = list(zip(*rows, strict=False))
        # A heading may wrap. Commands in a formula take little room.
        needs = [max(_room(cell, wraps=cell.tag == "th") for cell in column) for column in columns]
        room = max(sum(needs), LINE_CHARACTERS - 2 * len(needs))
        kinds = (
            rf">{{\{'raggedleft' if column[0].attributes.get('align') == 'right' else 'raggedright'}\arraybackslash}}"
            rf"p{{{need / room:.3f}\dimexpr\linewidth-{2 * len(needs)}\tabcolsep\relax}}"
            for column, need in zip(columns, needs, strict=True)
        )
        head, *body = ("{}" + " & ".join(map(self._line, row)) + r" \\" for row in rows)
        # A longtable can span pages, but may leave its section's heading behind.
        is_long = len(node.text) + 60 * len(rows) > 2500 and not self.in_argument
        name, repeat = ("longtable", r"\endhead") if is_long else ("tabular", "")
        lines = [rf"\begin{{{name}}}{{{''.join(kinds)}}}", r"\toprule", head, rf"\midrule{repeat}", *body]
        return "\n\n{\\small\\centering\n" + "\n".join([*lines, r"\bottomrule", rf"\end{{{name}}}"]) + "\\par}\n\n"


def _room(cell: Node, *, wraps: bool) -> int:
    shown = re.sub(r"\\[A-Za-z]+|[{}^_]", "", cell.text)
    return 4 + min(60, max(len(shown) // 2, *map(len, shown.split() or [""])) if wraps else len(shown))
