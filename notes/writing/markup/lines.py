"""A line: a text's words without Markdown's marks, from which every excerpt is cut.

It keeps `$TeX$` and links, and escapes what only looks like them. An abstract or a title is a line as it stands.
A link by name reads `[[|name]]`, since the brackets of "the [[7,1,3]] code" in a title are no link.
Once its target is known, a link reads `[[paper:UUID|name]]`, so that it can follow a rename.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from html import escape

from notes.writing.markup.money import PRICE
from notes.writing.markup.numbering import without_numbering
from notes.writing.markup.spoken import spoken

UUID_PATTERN = r"[0-9a-fA-F]{8}(?:-?[0-9a-fA-F]{4}){3}-?[0-9a-fA-F]{12}"
_IDENTITY = re.compile(rf"(?:paper|note):{UUID_PATTERN}")
_ANY_IDENTITY = re.compile(rf"[a-z]+:{UUID_PATTERN}")
_TEX = r"(?:\\(?:text\w{0,2}|mbox)\{[^{}]*+\}|\\.|[^$\\])++"
# What is never cut. As in a text, maths hugs both its dollars, or is padded on both sides and plainly TeX.
ATOM = re.compile(
    rf"""(?=[\\$\[pn])(?: \\\$
    | \$\$(?P<display>{_TEX})\$\$
    | (?!(?-x:{PRICE}))\$(?P<command>(?=\\[A-Za-z]))?
      (?P<tex>(?![\s)/]){_TEX}(?<![\s(]) | (?=\ [^$]{{0,400}}?[\\_^=]){_TEX}(?<=\ ))\$(?(command)|(?![0-9]))
    | \[\[(?:(?P<hidden>{_IDENTITY.pattern}\|?)|\|)(?P<name>[^\[\]]{{0,800}})\]\]
    | \b(?P<bare>{_IDENTITY.pattern}) )""",
    re.VERBOSE,
)
# KaTeX takes these only in a displayed formula.
_EQUATION = re.compile(r"\\(?:begin|end)\{equation\*?\}")
_ROWS = re.compile(r"(\\(?:begin|end)\{)(align|gather)(at)?\*?\}")
_COMMENT = re.compile(r"(?<!\\)%.*")
_TEX_SIGN = re.compile(r"\\[a-zA-Z]{2}|[_^]\{")
_JOINER = "\u2060"
ELLIPSIS = "…"
MISSING = "a missing link"


@dataclass(frozen=True)
class Reference:
    """A link in a line. It has a name, as written, or an identity, or both."""

    identity: str
    name: str

    def __str__(self) -> str:
        return self.name or MISSING


def literal(words: str) -> str:
    """The line that shows these words as they are."""
    return words.replace("$", r"\$").replace("[[", f"[{_JOINER}[{_JOINER}")


def formula(tex: str) -> str:
    tex = inline(_COMMENT.sub("", tex))
    candidates = (f"${tex}$", f"${{}}{tex}{{}}$") if tex else ()
    return next((each for each in candidates if ATOM.fullmatch(each)), None) or literal(spoken(tex))


def link(name: str, label: str) -> str:
    """A figure or table that is embedded leaves only its caption."""
    if label or (_ANY_IDENTITY.fullmatch(name) and not _IDENTITY.fullmatch(name)):
        return literal(label)
    return f"[[{name}]]" if _IDENTITY.match(name) else f"[[|{name}]]"


def pinned(line: str, identities: Mapping[str, str]) -> str:
    """Gives each link the identity that its name has."""

    def pin(atom: re.Match[str]) -> str:
        written = atom[0][2:-2].removeprefix("|") if atom["name"] is not None else ""
        return f"[[{identities[written]}|{atom['name']}]]" if written in identities else atom[0]

    return ATOM.sub(pin, line) if identities and "[[" in line else line


def from_selection(words: str, formulas: Iterable[str] = ()) -> str:
    """The line for words selected in a typeset text, where a formula counts as its TeX with no dollars.

    `formulas` are those of that text. Any others are known only by their commands, and by the spaces around them.
    """
    known = sorted({tex for tex in formulas if re.search(r"[\\_^]", tex) and tex in words}, key=len, reverse=True)
    parts = re.split(f"({'|'.join(map(re.escape, known))})", words) if known else [words]
    return "".join(formula(part) if at % 2 else "".join(_guessed(part)) for at, part in enumerate(parts))


def cut(line: str, limit: int) -> str:
    """At most about `limit` characters, ending after a whole word, formula or link, and with an ellipsis if cut."""
    kept, room = "", limit - 1
    parts = _parts(" ".join(line.split()))
    for words, atom in parts:
        size = len(atom["name"]) if atom and atom["hidden"] and atom["name"] else len(words)
        if size <= room or (size == room + 1 and next(parts, None) is None):
            kept, room = kept + words, room - size
            continue
        if atom and not kept:
            words, atom = literal(in_words(words)), None
        if not atom:
            # Some scripts have no spaces, and some addresses none for long.
            before, space, _ = words[: room + 1].rpartition(" ")
            kept += before if (space or kept) and room - len(before) < limit / 2 else words[:room].rstrip("\\")
        return kept.rstrip(" ,;:(“") + ELLIPSIS
    return kept


def references(line: str) -> list[Reference]:
    return [reference for atom in ATOM.finditer(line) if (reference := _reference(atom))]


def in_words(line: str, name_of: Callable[[Reference], str] = str, *, tex: bool = False) -> str:
    """Plain text, for where HTML cannot be used. With `tex`, formulas stay as they were written."""
    return _shown(line, str, "${}$".format if tex else spoken, name_of)


def as_html(line: str, html_of: Callable[[Reference], str]) -> str:
    """A formula is there in ordinary characters until the browser has typeset it, and if it cannot."""

    def math(tex: str) -> str:
        return f'<span class="math" data-source="{escape(tex)}">{escape(spoken(tex))}</span>'

    return _shown(line, escape, math, html_of)


def _shown(
    line: str, prose: Callable[[str], str], math: Callable[[str], str], linked: Callable[[Reference], str]
) -> str:
    if not ATOM.search(line):
        return prose(line.replace(_JOINER, ""))

    def show(words: str, atom: re.Match[str] | None) -> str:
        if atom is None:
            return prose(words.replace(_JOINER, ""))
        if tex := atom["tex"] or atom["display"]:
            return math(inline(tex))
        return linked(reference) if (reference := _reference(atom)) else "$"

    return "".join(show(*part) for part in _parts(line))


def _parts(line: str) -> Iterator[tuple[str, re.Match[str] | None]]:
    position = 0
    for atom in ATOM.finditer(line):
        if atom.start() > position:
            yield line[position : atom.start()], None
        yield atom[0], atom
        position = atom.end()
    if position < len(line):
        yield line[position:], None


def _reference(atom: re.Match[str]) -> Reference | None:
    identity = atom["bare"] or (atom["hidden"] or "").rstrip("|")
    return Reference(identity, atom["name"] or "") if identity or atom["name"] is not None else None


def inline(tex: str) -> str:
    """A displayed formula as it can stand in a line."""
    return " ".join(nested(without_numbering(tex)).split())


def nested(tex: str) -> str:
    """With the environments that can stand within a formula, in place of those that must be all of it."""
    return _ROWS.sub(r"\1\2ed\3}", _EQUATION.sub(" ", tex).replace("{split}", "{aligned}"))


def _guessed(words: str) -> Iterator[str]:
    run = ""
    for piece in re.findall(r"\s+|\S+", words):
        run += piece
        is_tex = bool(_TEX_SIGN.search(run))
        if not is_tex or run.count("{") <= run.count("}"):
            yield formula(run) if is_tex else literal(run)
            run = ""
    yield formula(run)
