"""Finds the document in an archive, and reads it."""

import json
import re
from dataclasses import dataclass, replace
from pathlib import Path

from readings.latex.archive import Archive, open_archive
from readings.latex.document import Document
from readings.latex.macros import EndlessMacro, Macros
from readings.latex.model import MAX_EXPANSIONS, UnreadableSource, Written
from readings.latex.standalone import standalone
from readings.latex.tokens import without_comments

OPENING = re.compile(r"\\document(?:class|style)\s*(?:\[[^\[\]]*\]\s*)?\{(?!subfiles|standalone)|\\bye\b")
SOME_TEX = re.compile(r"\\(?:begin|section|def|input)\b|\$\$")
MAX_DOCUMENTS = 6
PHRASE_WORDS = 4
MIN_NEW_PHRASES = 50  # that a further document, such as a supplement, must add to be a part of the PDF


@dataclass(frozen=True)
class Source:
    """`body` is the text without its preamble, comments and definitions, and with its macros for prose expanded."""

    body: str
    formulas: tuple[Written, ...]
    macros: Macros
    packages: frozenset[str]

    @property
    def problem(self) -> str | None:
        count = sum(formula.expanded is None for formula in self.formulas)
        which = "one formula" if count == 1 else f"{count:,} formulas"
        return f"In {which}, macros expand more than the limit of {MAX_EXPANSIONS:,} times." if count else None

    def standalone(self, tex: str) -> str:
        """Any piece of maths, for KaTeX, by the macros in force at the document's end. Empty if they have no end."""
        try:
            return standalone(self.macros.expand(tex), self.packages)
        except EndlessMacro:
            return ""

    def tex_of(self, formula: Written) -> str:
        """Like `standalone`, by the macros in force at the formula's own place."""
        return standalone(formula.expanded or "", self.packages, formula.environment)


def check(path: Path) -> None:
    read_source(path)


def read_source(path: Path, printed: str = "") -> Source:
    """`printed` is the PDF's text. It decides between several documents, such as a paper and its earlier draft."""
    archive = open_archive(path)
    documents = [Document(archive, name) for name in _top_files(archive)[:MAX_DOCUMENTS]]
    if not documents:
        raise UnreadableSource("This file holds no LaTeX document.")
    chosen = _those_printed(documents, printed) if documents[1:] else documents
    body, formulas = "", list[Written]()
    for document in chosen:
        formulas += (
            replace(each, start=each.start + len(body), end=each.end + len(body)) for each in document.formulas
        )
        body += document.body + "\n\n"
    packages = frozenset(name for document in chosen for name in document.packages)
    return Source(body, tuple(formulas), chosen[0].macros, packages)


def _top_files(archive: Archive) -> list[str]:
    if named := [name for name in _named_in_readme(archive) if name in archive.files]:
        return named
    names = [name for name in archive.files if not name.lower().endswith((".sty", ".cls", ".def"))]
    names.sort(key=lambda name: (name.count("/"), -len(archive.files[name])))
    texts = {name: without_comments(archive.text(name)) for name in names}
    tops = [name for name in names if OPENING.search(texts[name]) and r"\begin{document}" in texts[name]]
    tops = tops or [name for name in names if OPENING.search(texts[name]) or r"\begin{document}" in texts[name]]
    return tops or [name for name in names if SOME_TEX.search(texts[name])]


def _named_in_readme(archive: Archive) -> list[str]:
    if "00README.json" in archive.files:
        try:
            sources = json.loads(archive.text("00README.json"))["sources"]
            return [str(each["filename"]) for each in sources if each.get("usage", "toplevel") == "toplevel"]
        except (ValueError, LookupError, TypeError, AttributeError):
            return []
    listed = archive.text("00README.XXX") if "00README.XXX" in archive.files else ""
    return sorted(re.findall(r"^(\S+) +toplevelfile", listed, re.MULTILINE))


def _those_printed(documents: list[Document], printed: str) -> list[Document]:
    left = _phrases(printed)
    shared = {document: _phrases(document.body) & left for document in documents}
    chosen: list[Document] = []
    for document in sorted(documents, key=lambda each: (-len(shared[each]), -len(each.body))):
        if not chosen or len(shared[document] & left) > max(MIN_NEW_PHRASES, len(shared[document]) / 2):
            chosen.append(document)
            left = left - shared[document]
    return chosen


def _phrases(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"[a-z]{2,}", text.lower())
    return set(zip(*(words[at:] for at in range(PHRASE_WORDS)), strict=False))
