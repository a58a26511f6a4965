"""Sets a summary's HTML like a paper: equations linked, symbols explained, the template's prompts left out."""

import re
from html import escape, unescape

from notes.evidence.critique.equations import cited_numbers, lone_number
from notes.evidence.critique.parts import Part, part_titled, split_number
from notes.evidence.critique.summary import is_prompt
from notes.evidence.critique.symbols import Glossary

# This is our own renderer's output, in which every "<" that a writer typed is escaped.
_MATH = re.compile(r'<span class="math"([^>]*)>([^<]*)</span>')
_NOT_PROSE = re.compile(r'(<span class="math"[^>]*>[^<]*</span>|<(a|code)\b.*?</\2>|<(?:[^>"]|"[^"]*")*>)', re.S)
_PLAIN_PARAGRAPH = re.compile(r"<p>((?:[^<]|</?(?:em|strong|br)>)*)</p>")
_BLANK_TABLE = re.compile(
    r"<table>\s*<thead>(?:(?!</thead>).)*</thead>\s*<tbody>(?:\s|</?t[rd][^>]*>)*</tbody>\s*</table>", re.S
)
_HEADING = re.compile(r"<h([1-6])>(.*?)</h\1>")
_PARAGRAPH = re.compile(r"\s*<p>(.*?)</p>", re.S)
_TITLE = re.compile(r"\A(<div [^>]*>\s*)<h1>([^<]*)</h1>")
_NUMBERED = re.compile(r'<span class="math"[^>]* id="eq-([\w.-]+)"(?: data-numbers="([^"]*)")?')


def link_equations(html: str) -> str:
    """Links the numbers that are cited in words, as in "Eq. (1)" or `$(1)$`."""
    anchors = {
        number: anchor for anchor, rows in reversed(_NUMBERED.findall(html)) for number in rows.split() or [anchor]
    }

    def link(number: str) -> str:
        return f'<a class="equation-link" href="#eq-{anchors[number]}">{number}</a>' if number in anchors else number

    def in_prose(text: str) -> str:
        for number in reversed(cited_numbers(text)):
            text = text[: number.start()] + link(number[0]) + text[number.end() :]
        return text

    def in_math(span: re.Match[str]) -> str:
        number = "data-display" not in span[1] and lone_number(span[2])
        return f"({link(number)})" if number and number in anchors else span[0]

    pieces = _NOT_PROSE.split(_MATH.sub(in_math, html))
    return "".join(in_prose(prose) + markup for prose, markup in zip(pieces[::3], [*pieces[1::3], ""], strict=True))


def explain_symbols(html: str, meanings: dict[str, str]) -> str:
    """Lists on each formula which entries of the notation, by their position, explain it."""
    glossary, position = Glossary(meanings), {tex: str(index) for index, tex in enumerate(meanings)}

    def explain(span: re.Match[str]) -> str:
        entries = " ".join(position[tex] for tex in glossary.entries_for(unescape(span[2])))
        return f'<span class="math"{span[1]} data-symbols="{entries}">{span[2]}</span>' if entries else span[0]

    return _MATH.sub(explain, html)


def drop_prompts(html: str, template: str) -> str:
    def unless_prompt(paragraph: re.Match[str]) -> str:
        return "" if is_prompt(_words(paragraph[1]), template) else paragraph[0]

    return _BLANK_TABLE.sub("", _PLAIN_PARAGRAPH.sub(unless_prompt, html))


def drop_title(html: str, title: str) -> str:
    """A pasted summary often opens with the paper's title, which the page's head already has."""
    return _TITLE.sub(lambda found: found[1] if _words(found[2]).casefold() == title.casefold() else found[0], html)


def mark_parts(html: str, use: str, verdict: str = "") -> str:
    """Names each part's heading, and puts the HTML `use` and the sentence `verdict` first in their parts."""
    seen: set[Part] = set()
    first = {Part.USE: use, Part.VERDICT: verdict and f"<p><strong>{escape(verdict)}</strong></p>"}

    def mark(heading: re.Match[str]) -> str:
        part = _part_of(heading)
        if part is None or part in seen:
            return heading[0]
        seen.add(part)
        return f'<h{heading[1]} id="part-{part.name.lower()}">{heading[2]}</h{heading[1]}>{first.get(part, "")}'

    html = _HEADING.sub(mark, html)
    for part, words in first.items():
        if words and part not in seen:
            html += f'<div class="prose"><h2>{escape(part.title)}</h2>{words}</div>'
    return html


def opening(html: str, part: Part) -> str:
    """What is inside the first paragraph of a part; empty unless the part begins with one."""
    for heading in _HEADING.finditer(html):
        if _part_of(heading) is part and (paragraph := _PARAGRAPH.match(html, heading.end())):
            return paragraph[1]
    return ""


def _part_of(heading: re.Match[str]) -> Part | None:
    return part_titled(split_number(_words(heading[2]))[1])


def _words(html: str) -> str:
    return unescape(re.sub(r"<[^>]*>", "", html))
