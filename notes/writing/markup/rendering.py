"""Lift code, maths and links out of a text, render and sanitise the prose, and put them back."""

import re
from dataclasses import dataclass, replace
from html import escape, unescape

import nh3

from notes.writing.markup import callouts, lines, maths_html
from notes.writing.markup.blocks import LIST_MARK
from notes.writing.markup.dialect import BLOCK, BRACKET, END, INLINE, to_html
from notes.writing.markup.formulas import Resolved, resolve
from notes.writing.markup.limits import check_limits, match_brackets
from notes.writing.markup.placeholders import Placeholder
from notes.writing.markup.scanner import Segment, hidden, join_shown, segments


@dataclass(frozen=True)
class Formula:
    tex: str  # as it was typed
    display: bool
    line: int
    resolved: str  # with no macro, label or automatic number


@dataclass(frozen=True)
class WikiLink:
    target: str
    label: str  # empty unless the writer gave one
    sentence: str  # as a line
    embed: bool = False


@dataclass(frozen=True)
class Rendered:
    html: str
    formulas: list[Formula]
    links: list[WikiLink]
    plain: str  # without Markdown's marks, a line for each block; maths keeps its dollars
    line: str  # what excerpts are cut from; see `lines`
    formatted: bool = True  # False where rendering was given up, and `html` is the escaped source


_SANITISER = nh3.Cleaner(
    tags={
        *("p", "br", "hr", "blockquote", "pre", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "input"),
        *("table", "thead", "tbody", "tr", "th", "td", "details", "summary"),
        *("a", "img", "em", "strong", "del", "sub", "sup", "kbd", "mark", "u", "b", "i"),
    },
    attributes={
        "a": {"href", "title", "id", "aria-label"},
        "li": {"id"},
        "details": {"open"},
        "img": {"src", "alt", "title", "width"},
        "ol": {"start"},
        "input": {"checked", "aria-label"},
        "th": {"align"},
        "td": {"align"},
    },
    allowed_classes={
        "li": {"task"},
        "blockquote": callouts.CLASSES,
        "sup": {"footnote-mark"},
        "ol": {"footnotes"},
        "a": {"footnote-back"},
    },
    set_tag_attribute_values={"input": {"type": "checkbox", "disabled": ""}, "img": {"loading": "lazy"}},
    url_schemes={"http", "https", "mailto", "zotero"},
    link_rel="noopener noreferrer",
)
_RESERVED = re.compile("[\0\x02\x03\ufdd0-\ufdd3\ud800-\udfff]")
_RESERVED_ENTITY = re.compile(r"&#(?:x0*fdd[0-3]|0*6497[6-9]);?", re.IGNORECASE)
# A no-break space, as a word processor or a slip on a Mac's keyboard leaves it, does as well after a line's marks.
_MARGIN = re.compile(
    rf"^[-:| \xa0]++$|^(?:[ \xa0>]|(?:{LIST_MARK}|#{{1,6}}|\[[^\[\]\n]{{1,100}}\][-+:]?)(?=[ \xa0]))++", re.M
)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")  # a terminal's
_TOKEN = re.compile(rf"[{INLINE}{BLOCK}](\d+){END}")
_LONE_TOKEN = re.compile(rf"<p>({INLINE}(\d+){END})</p>")
_LINE_BREAK = re.compile(rf"(?:{INLINE}(\d+){END})?(?<! ) *+\\?\n *(?=(?:{INLINE}(\d+){END})?)")
_TAG = re.compile(r'</?(\w+)(?:[^>"]|"[^"]*")*>')
_FOOTNOTE_MARK = re.compile(r'<sup class="footnote-mark"><a [^<]*</a></sup>')
_SEPARATORS = {"td": " ", "th": " "} | dict.fromkeys(
    ("p", "br", "li", "tr", "pre", "summary", "h1", "h2", "h3", "h4", "h5", "h6"), "\n"
)
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\bal\.)(?<!e\.g\.)(?<!i\.e\.)(?<!\bvs\.)(?<!\bcf\.) +(?![a-z0-9(])|(?<=。)|\n"
)
_WRAPPED_LINE = 55  # characters
_SENTENCE_REACH = 200  # characters kept on each side of a link


def render(source: str, name: str = "") -> Rendered:
    """Raises `TextTooLong`. Some texts take long: a server calls `render_within_deadline`.

    `name` sets the IDs of its footnotes and labelled equations apart from those of other texts on a page.
    """
    check_limits(source)
    source = storable(source)
    typed = segments(source)
    maths = resolve(typed)
    spans = [_as_shown(span, maths[span.start], source) if span.kind == "math" else span for span in typed]

    def restore(text: str) -> str:
        written = _TOKEN.sub(lambda token: source[spans[int(token[1])].start : spans[int(token[1])].end], text)
        return written.replace(BRACKET, "[").replace("\n", " ")

    html = _RESERVED_ENTITY.sub("\ufffd", to_html(_lift(spans), restore, name))
    skeleton = _SANITISER.clean(html).replace(BRACKET, "[")
    outline = _outline(skeleton)
    shown = [typed[int(number)] for number in _TOKEN.findall(skeleton)]
    shown = [span for span in shown if span.kind == "math"]
    return Rendered(
        html=_put_back(skeleton, spans, maths_html.elements(shown, maths, name)),
        formulas=[Formula(span.content.strip(), span.display, span.line, maths[span.start].tex) for span in shown],
        links=_links(outline, spans),
        plain=_as_text(outline, spans),
        line=_as_line(outline, spans),
    )


def unformatted(source: str) -> Rendered:
    """The text as typed, for when it cannot be rendered. Its links still count."""
    source = storable(source)
    spans = segments(source)
    outline, html = _with_tokens(spans), f'<pre class="unformatted">{escape(source)}</pre>'
    return Rendered(html, [], _links(outline, spans), source, _as_line(outline, spans), formatted=False)


def storable(source: str) -> str:
    """Replace what no database stores, and the marks that stand in for lifted spans."""
    return _RESERVED.sub("\ufffd", source)


def _as_shown(span: Segment, formula: Resolved, source: str) -> Segment:
    """For the text's words, a reference is its number, and a formula that was refused is its source."""
    if formula.only_defines:
        return hidden(span, source)
    if formula.citation:
        return replace(span, kind="code", content=formula.citation.space + formula.citation.words, display=False)
    if formula.problem:
        return replace(span, kind="code", display=False)
    return span if formula.tex == span.content else replace(span, content=formula.tex)


def _token(number: int, span: Segment) -> str:
    if span.kind == "prose":
        return span.content
    return f"{BLOCK if span.kind == 'code' and span.display else INLINE}{number}{END}"


def _with_tokens(spans: list[Segment]) -> str:
    return join_shown(spans, [_token(number, span) for number, span in enumerate(spans)])


def _lift(spans: list[Segment]) -> str:
    prose = _MARGIN.sub(lambda margin: margin[0].replace("\xa0", " "), _COLOUR_CODE.sub("", _with_tokens(spans)))
    # Markdown searches to the paragraph's end from every "[" that is never closed, as in a pasted log.
    characters = list(prose)
    for offset in match_brackets(prose)[1]:
        characters[offset] = BRACKET
    return "".join(characters)


def _put_back(skeleton: str, spans: list[Segment], formulas: dict[int, str]) -> str:
    def line_break(match: re.Match[str]) -> str:
        beside_display = any(number and spans[int(number)].display for number in match.groups())
        soft = beside_display or _was_wrapped(skeleton, match)
        return (f"{INLINE}{match[1]}{END}" if match[1] else "") + ("\n" if soft else "<br>\n")

    def unwrap_embed(match: re.Match[str]) -> str:
        return f'<div class="embedded">{match[1]}</div>' if spans[int(match[2])].kind == "embed" else match[0]

    def element(token: re.Match[str]) -> str:
        span = spans[int(token[1])]
        if span.start in formulas:
            return formulas[span.start]
        if span.kind == "code":
            language = f' class="language-{escape(span.label.lower())}"' if span.label else ""
            return f"<code{language}>{escape(span.content, quote=False)}</code>"
        return Placeholder(span.content, span.label, embed=span.kind == "embed").html()

    skeleton = _LONE_TOKEN.sub(unwrap_embed, _LINE_BREAK.sub(line_break, skeleton))
    return _TOKEN.sub(element, skeleton)


def _was_wrapped(skeleton: str, newline: re.Match[str]) -> bool:
    """A line break counts, unless an editor made it: unmarked, in a long line, and in the middle of a sentence."""
    before = skeleton[max(0, newline.start() - 3 * _WRAPPED_LINE) : newline.start()]
    line = _TAG.sub("", re.split(r"\n|<p>|<li>", before)[-1])
    is_marked = "\\" in newline[0] or "  \n" in newline[0]
    goes_on = skeleton[newline.end() : newline.end() + 1].islower() or line.endswith(",")
    return len(line) >= _WRAPPED_LINE and goes_on and not is_marked


def _outline(skeleton: str) -> str:
    """The words and the tokens, a line for each block."""
    flat = _FOOTNOTE_MARK.sub("", skeleton).replace("\n", " ")
    text = unescape(_TAG.sub(lambda tag: _SEPARATORS.get(tag[1], ""), flat))
    return "\n".join(" ".join(words) for line in text.split("\n") if (words := line.split()))


def _as_text(outline: str, spans: list[Segment]) -> str:
    def words(token: re.Match[str]) -> str:
        span = spans[int(token[1])]
        if span.kind == "math":
            return f"${span.content.strip()}$"
        if span.kind == "embed":
            return span.label
        return span.content if span.kind == "code" else span.label or span.content

    return _TOKEN.sub(words, outline)


def _as_line(outline: str, spans: list[Segment]) -> str:
    def words(token: re.Match[str]) -> str:
        span = spans[int(token[1])]
        if span.kind == "math":  # Before a digit, a dollar reads as money.
            return lines.formula(span.content) + (" " if token.string[token.end() : token.end() + 1].isdigit() else "")
        return lines.literal(span.content) if span.kind == "code" else lines.link(span.content, span.label)

    return " ".join(_TOKEN.sub(words, lines.literal(outline)).split())


def _links(outline: str, spans: list[Segment]) -> list[WikiLink]:
    links = []
    for sentence in _SENTENCE_END.split(outline):
        for token in _TOKEN.finditer(sentence):
            span = spans[int(token[1])]
            if span.kind in ("link", "embed"):
                context = _as_line(_around(sentence, token), spans)
                links.append(WikiLink(span.content, span.label, context, embed=span.kind == "embed"))
    return links


def _around(sentence: str, token: re.Match[str]) -> str:
    start, end = max(0, token.start() - _SENTENCE_REACH), token.end() + _SENTENCE_REACH
    before, after = sentence[start : token.start()], sentence[token.end() : end]
    if start:
        before = "… " + before.partition(" ")[2]
    if end < len(sentence):
        after = after.rpartition(" ")[0] + " …"
    return before + token[0] + after
