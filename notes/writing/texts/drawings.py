"""An SVG without what could run or fetch anything.

The server's policy for attachments forbids both too, but it does not follow a file into an export or a download.
"""

import io
import re
from xml.parsers import expat
from xml.sax.saxutils import XMLGenerator
from xml.sax.xmlreader import AttributesImpl

# Names are compared without their prefix, which a file may choose freely. Some are HTML's, inside a foreignObject.
ACTIVE_ELEMENTS = frozenset(
    {"script", "handler", "listener", "include", "iframe", "frame", "frameset", "embed", "object", "applet", "link"}
    | {"meta", "base", "form", "audio", "video", "source", "track"}
)
ADDRESSES = frozenset({"href", "src", "srcset", "base", "background", "poster", "ping", "action", "formaction"})
PLAIN_WORDS = frozenset({"id", "class", "label", "aria-label", "alt", "title"})
_EMBEDDED = r"\s*(?:#|data:(?:image/(?:png|jpe?g|gif|webp)|font/|application/(?:x-)?font))"
_IS_EMBEDDED = re.compile(_EMBEDDED, re.I)
_OUTSIDE_URL = re.compile(rf"""url\((?!\s*+["']?+{_EMBEDDED})[^)]*+\)?""", re.I)
_IMPORT = re.compile(r"@import[^;]*+;?", re.I)
# An escape can spell any of the others.
_FETCHES_OTHERWISE = re.compile(r"\\|image-set\(|image\(|src\(", re.I)


class NotADrawing(ValueError):
    pass


def inert(content: bytes, *, most_bytes: int) -> tuple[bytes, bool]:
    """The drawing, and whether it lost anything. One that holds nothing doubtful keeps its bytes."""
    copy = _Copy(content, most_bytes)
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = copy.start, copy.end
    parser.CharacterDataHandler, parser.ProcessingInstructionHandler = copy.characters, copy.instruction
    parser.StartDoctypeDeclHandler, parser.EntityDeclHandler = copy.doctype, copy.entity
    try:
        parser.Parse(content, True)
    except (expat.ExpatError, LookupError, ValueError) as error:  # the last two for an unknown encoding
        raise NotADrawing from error
    return (copy.output.getvalue() if copy.disarmed or copy.has_declarations else content), copy.disarmed


class _Copy:
    def __init__(self, content: bytes, most_bytes: int) -> None:
        self.output = io.BytesIO()
        self.disarmed = self.has_declarations = False
        self._writer = XMLGenerator(self.output, "utf-8", short_empty_elements=True)
        self._most_bytes, self._references = most_bytes, content.count(b"&")
        self._open: list[str] = []
        self._skipping = 0
        self._style: list[str] = []

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if (not self._open and _local(name) != "svg") or self.output.tell() > self._most_bytes:
            raise NotADrawing
        animated = _local(attributes.get("attributeName", "").strip())
        if self._skipping or _local(name) in ACTIVE_ELEMENTS or _is_active(animated, "") or self._in_a_style:
            self._skipping, self.disarmed = self._skipping + 1, True
            return
        kept = {key: _attribute(key, value) for key, value in attributes.items() if not _is_active(_local(key), value)}
        self.disarmed |= kept != attributes
        self._open.append(_local(name))
        self._writer.startElement(name, AttributesImpl(kept))

    def end(self, name: str) -> None:
        if self._skipping:
            self._skipping -= 1
            return
        if self._in_a_style:
            style, self._style = "".join(self._style), []
            self._writer.characters(kept := _css(style))
            self.disarmed |= kept != style
        self._open.pop()
        self._writer.endElement(name)

    def characters(self, text: str) -> None:
        if not self._skipping:
            (self._style.append if self._in_a_style else self._writer.characters)(text)

    def instruction(self, target: str, data: str) -> None:
        self.disarmed |= target == "xml-stylesheet"

    def doctype(self, name: str, system_id: str | None, public_id: str | None, has_subset: bool) -> None:
        self.has_declarations = has_subset

    def entity(self, name: str, is_parameter: bool, value: str | None, *rest: str | None) -> None:
        """Illustrator names its namespaces by entities. Those that could fill the memory are refused."""
        if value is None or "&" in value or len(value) * self._references > self._most_bytes:
            raise NotADrawing

    @property
    def _in_a_style(self) -> bool:
        return self._open[-1:] == ["style"]


def _local(name: str) -> str:
    return name.rpartition(":")[2].lower()


def _is_active(attribute: str, value: str) -> bool:
    return attribute.startswith("on") or (attribute in ADDRESSES and not _IS_EMBEDDED.match(value))


def _attribute(name: str, value: str) -> str:
    """Most of SVG's own attributes are read as CSS. Those of an editor, which have a prefix, are not."""
    is_css = "(" in value and ":" not in name and name not in PLAIN_WORDS and not name.startswith("data-")
    return _css(value) if is_css else value


def _css(style: str) -> str:
    style = _OUTSIDE_URL.sub("none", _IMPORT.sub(" ", style))
    return _FETCHES_OTHERWISE.sub(" ", style)
