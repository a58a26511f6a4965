"""The places where a Markdown text names another file, in each of the ways that it can be written."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from html import unescape
from typing import Literal
from urllib.parse import unquote

from notes.writing import markup
from notes.writing.markup.rendering import storable
from notes.writing.markup.sizes import split_width

# Code, maths and wiki-links are masked, so that nothing is found inside them while a label may still hold them.
_MASK = "\0"
_ADDRESS = r"<(?P<bracketed>[^<>\n]*+)>|(?P<bare>(?:\\.|[^\s()\\]|\([^()\n]*+\)| +(?=[^\s\"')]))*+)"
_TITLE = r"""(?:\s+(?:"(?P<title>(?:\\.|[^"\\\n])*+)"|'(?P<single>[^'\n]*+)'))?"""
_INLINE = re.compile(
    rf"(?<!\\)(?P<embed>!?)\[(?P<label>(?:\\.|[^\[\]\\\n]|\[[^\[\]\n]*+\])*+)\]\( *+(?:{_ADDRESS}){_TITLE} *+\)"
)
_DEFINITION = re.compile(r"^ {0,3}\[(?!\^)[^\[\]\n]++\]: *+(?P<address><[^<>\n]++>|[^\s<>]++)(?= *+(?:$|[\"'(]))", re.M)
_IMAGE_TAG = re.compile(r"<img\s[^<>]*+>", re.I)
_ATTRIBUTE = re.compile(r"""([\w-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"'>]++))""")
_IS_ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]+:(?! )|//|www\.", re.I)
_SIZE = re.compile(r"(?:^|\\?\|) *\d+(?:x\d+)? *$")


@dataclass(frozen=True)
class Mention:
    """`target` may end in "#Heading". For a definition, as in `[plot]: plot.png`, only the address is `typed`."""

    form: Literal["wikilink", "inline", "definition"]
    typed: str
    target: str
    label: str = ""
    title: str = ""
    is_embed: bool = False
    is_sized: bool = False
    # In pixels. Other sizes, such as a percentage or a height alone, cannot be kept.
    width: int | None = None


Writer = Callable[[Mention], str | None]


def rewritten(body: str, write: Writer) -> str:
    """`write` gives what stands for a mention, or None to leave it as typed."""
    pieces, position = [], 0
    for start, mention in sorted(_mentions(body, write), key=lambda found: found[0]):
        if start >= position:
            pieces += [body[position:start], write(mention) or mention.typed]
            position = start + len(mention.typed)
    return "".join(pieces) + body[position:]


def _mentions(body: str, write: Writer) -> Iterator[tuple[int, Mention]]:
    spans = markup.segments(body)
    masked = "".join(span.content if span.kind == "prose" else _MASK * (span.end - span.start) for span in spans)
    for span in spans:
        if span.kind in ("link", "embed"):
            label = _SIZE.sub("", span.label) if span.kind == "embed" else span.label
            typed = body[span.start : span.end]
            size = label != span.label, split_width(f"|{span.label}")[1]
            yield span.start, Mention("wikilink", typed, span.content, label, "", span.kind == "embed", *size)
    yield from _inline(body, masked, 0, len(body), write)
    for found in _DEFINITION.finditer(masked):
        if (target := _local(typed := _part(body, found, "address"))) and "." in target:
            yield found.start("address"), Mention("definition", typed, target)
    for found in _IMAGE_TAG.finditer(masked):
        typed = _part(body, found, 0)
        given = {name.lower(): unescape("".join(value)) for name, *value in _ATTRIBUTE.findall(typed)}
        if target := _local(given.get("src", "")):
            label, is_sized = re.sub(r"[\[\]]", "", given.get("alt", "")), bool({"width", "height"} & given.keys())
            width = split_width(f"|{given.get('width', '').removesuffix('px')}")[1]
            yield found.start(), Mention("inline", typed, target, label, given.get("title", ""), True, is_sized, width)


def _inline(body: str, masked: str, start: int, end: int, write: Writer) -> Iterator[tuple[int, Mention]]:
    for found in _INLINE.finditer(masked, start, end):
        if not (target := _local(_part(body, found, "bracketed") or _part(body, found, "bare"))):
            yield from _inline(body, masked, *found.span("label"), write)  # as in [![badge](badge.svg)](https://…)
            continue
        words = _part(body, found, "label")
        label = _SIZE.sub("", words) if found["embed"] and "|" in words else words
        title = _part(body, found, "title") or _part(body, found, "single")
        inside = rewritten(label, write) if "![" in label else label
        size = label != words, split_width(words)[1]
        yield (
            found.start(),
            Mention("inline", _part(body, found, 0), target, inside, title, bool(found["embed"]), *size),
        )


def _part(body: str, found: re.Match[str], group: str | int) -> str:
    return body[found.start(group) : found.end(group)]


def _local(address: str) -> str:
    address = address.strip().removeprefix("<").removesuffix(">")
    return "" if _IS_ELSEWHERE.match(address) else storable(unquote(re.sub(r"\\([() _#])", r"\1", address)))
