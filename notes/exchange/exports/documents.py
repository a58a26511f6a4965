"""A summary or a note as a document of its own: HTML with its pictures, and the papers that it cites."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape
from html.parser import HTMLParser

from notes.evidence.summaries import typeset
from notes.evidence.summaries.models import ADAPTATION, BODY
from notes.evidence.summaries.queries import has_use_fields, summary_of
from notes.exchange.exports import omissions
from notes.exchange.exports.portable import Enclosure, Porter, if_withdrawn
from notes.exchange.exports.prose import as_words
from notes.exchange.exports.readings import reading_markdown
from notes.passes.highlights.places import as_plain_markdown
from notes.passes.reading.worksheet import Worksheet
from notes.team.reviews.parts import open_folio
from notes.writing import markup
from notes.writing.markup.sizes import split_width
from notes.writing.texts.models import NOTE_BODY
from notes.writing.texts.targets import Target
from readings.papers.models import Paper
from readings.site.refusals import Refused
from readings.teams.access import Viewer
from readings.teams.models import Scope

VOID = ("br", "hr", "img", "input")
# A whole reading is many texts, with their tables written out.
DEADLINE_SECONDS = 20
# A picture keeps its size beside the type, which is 16 pixels on the screen and 11 points in print.
POINTS_PER_PIXEL = 11 / 16


@dataclass(frozen=True)
class Citation:
    paper: Paper
    # The writer's own words for it, which stand before the citation.
    label: str


@dataclass(frozen=True)
class Enclosed:
    """A picture with its description, or else a file that the words before it refer to."""

    file: Enclosure
    is_picture: bool = False
    description: str = ""
    # In CSS pixels, where the text gives one.
    width: int | None = None


@dataclass
class Node:
    tag: str
    attributes: dict[str, str | None] = field(default_factory=dict)
    children: list["Node | str"] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(child if isinstance(child, str) else child.text for child in self.children)

    def is_a(self, name: str) -> bool:
        return name in (self.attributes.get("class") or "").split()

    @property
    def start(self) -> int:
        """The number of a list's first item."""
        return int(self.attributes.get("start") or 1)

    def find(self, *tags: str) -> list["Node"]:
        """The outermost nodes below this one that have one of these tags."""
        nodes = (child for child in self.children if isinstance(child, Node))
        return [found for node in nodes for found in ([node] if node.tag in tags else node.find(*tags))]


class Document:
    """Of a reading it is the summary, unless that is `whole` or has none.

    In `html`, a placeholder stands for each of `objects`.
    """

    keeps_comments = False

    def __init__(
        self, viewer: Viewer, scope: Scope, *, whole: bool = False, rehearsal: bool = False, site: str = ""
    ) -> None:
        self.site = site
        self.objects: list[Citation | Enclosed] = []
        self.equation_labels: set[str] | None = set()
        self.title, self.author = scope.title, scope.author.name
        folio = open_folio(viewer, scope)
        self.paper = folio.paper if isinstance(folio, Worksheet) else None
        self._porter = Porter(folio, self, rehearsal=rehearsal)
        self._left_out: list[str] = []
        if isinstance(folio, Worksheet):
            self.html = self._of_reading(folio, whole=whole)
        else:
            self.html = self._rendered(self._porter.text(NOTE_BODY))
        self._left_out += [*self._porter.left_out, *omissions.of_the_work(viewer, Scope.objects.filter(pk=scope.pk))]

    @property
    def left_out(self) -> list[str]:
        return list(dict.fromkeys(self._left_out))

    @property
    def cited(self) -> list[Paper]:
        papers = [self.paper, *(each.paper for each in self.objects if isinstance(each, Citation))]
        return list(dict.fromkeys(filter(None, papers)))

    @property
    def files(self) -> list[Enclosure]:
        return list(dict.fromkeys(each.file for each in self.objects if isinstance(each, Enclosed)))

    @property
    def tree(self) -> Node:
        builder = _TreeBuilder()
        builder.feed(self.html)
        builder.close()
        return builder.open[0]

    def object_at(self, target: str | None) -> Citation | Enclosed | None:
        """Every link that the writer typed was replaced, so those that are left are placeholders."""
        number = (target or "").removeprefix("object ")
        return self.objects[int(number)] if number.isdecimal() and int(number) < len(self.objects) else None

    def link(self, target: Target, words: str, *, labelled: bool, heading: str = "") -> str:
        if not isinstance(target, Paper):
            return as_words(words)
        return self._placeholder(Citation(target, words if labelled else "")) + if_withdrawn(target)

    def missing(self, name: str, words: str) -> str:
        return as_plain_markdown(words)

    def picture(self, picture: Enclosure, description: str, title: str = "") -> str:
        description, width = split_width(description)
        words = unescape(re.sub(r"\\(?=\W)", "", description)) or title
        return self._placeholder(Enclosed(picture, is_picture=True, description=words, width=width))

    def file(self, file: Enclosure, words: str) -> str:
        return f"{words} {self._placeholder(Enclosed(file))}"

    def prose(self, prose: str) -> str:
        return prose

    def _placeholder(self, thing: Citation | Enclosed) -> str:
        self.objects.append(thing)
        return f"[[object {len(self.objects) - 1}]]"

    def _of_reading(self, worksheet: Worksheet, *, whole: bool) -> str:
        summary, porter = summary_of(worksheet), self._porter
        if summary is None or whole:
            html = self._rendered(reading_markdown(worksheet, porter))
            return typeset.drop_prompts(html, summary.template) if summary else html
        self._left_out.append("All of the reading but its summary: the answers, highlights, checklists and plan.")
        html = typeset.drop_prompts(self._rendered(porter.text(BODY)), summary.template)
        html = typeset.drop_title(f'<div class="prose">{html}</div>', self.title)
        if not has_use_fields(worksheet, summary):
            return typeset.mark_parts(html, "", summary.unstated_verdict)
        code = "There is no code." if summary.no_code else summary.code_url and f"Code: {summary.code_url}"
        facts = (as_plain_markdown(fact) for fact in (summary.estimate, summary.fit))
        use = self._rendered("\n\n".join([code, *facts, porter.text(ADAPTATION)]), "use-")
        return typeset.mark_parts(html, use, summary.unstated_verdict)

    def _rendered(self, markdown: str, name: str = "") -> str:
        try:
            rendered = markup.render_within_deadline(markdown, DEADLINE_SECONDS, name=name)
        except markup.TextTooLong as error:
            raise Refused(
                f"With its tables and outputs written out, this is too long for one document. {error}"
            ) from error
        if not rendered.formatted:
            self._left_out.append("The formatting, which took too long: the text is printed as it was typed.")
        return rendered.html


class Footnotes:
    """Takes the lists of footnotes out of a tree, for a format that places and numbers them by itself."""

    def __init__(self, tree: Node) -> None:
        self._notes = {f"#{note.attributes['id']}": note for note in self._take(tree)}
        self._numbers: dict[str, int] = {}

    def at(self, mark: Node) -> tuple[int, Node | None]:
        """A mark's number, and its footnote if no mark has led there before."""
        return self._numbered(mark.find("a")[0].attributes["href"] or "")

    def unmarked(self) -> Iterator[tuple[int, Node]]:
        for address in self._notes:
            number, note = self._numbered(address)
            if note:
                yield number, note

    def _numbered(self, address: str) -> tuple[int, Node | None]:
        is_new = address not in self._numbers
        return self._numbers.setdefault(address, len(self._numbers) + 1), self._notes.get(address) if is_new else None

    def _take(self, parent: Node) -> Iterator[Node]:
        for child in [*parent.children]:
            if isinstance(child, Node) and child.is_a("footnotes"):
                parent.children.remove(child)
                yield from child.find("li")
            elif isinstance(child, Node) and child.tag == "div":
                yield from self._take(child)


class _TreeBuilder(HTMLParser):
    """For our own renderer's output, which is well formed."""

    def __init__(self) -> None:
        super().__init__()
        self.open = [Node("body")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.open[-1].children.append(node := Node(tag, dict(attrs)))
        if tag not in VOID:
            self.open.append(node)

    def handle_endtag(self, tag: str) -> None:
        if tag not in VOID:
            self.open.pop()

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)
