"""A summary or a note as a document of its own: HTML with its pictures, and the papers that it cites."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

from notes import markup
from notes.exports.portable import Picture, Porter
from notes.exports.readings import reading_markdown
from notes.highlights.places import as_plain_markdown
from notes.passes.sheet import Sheet
from notes.reviews.parts import open_folio
from notes.summaries import typeset
from notes.summaries.models import ADAPTATION, BODY
from notes.summaries.queries import has_use_fields, summary_of
from notes.texts.models import NOTE_BODY
from notes.texts.targets import Target
from readings.papers.models import Paper
from readings.site.refusals import Refused
from readings.teams.access import Viewer
from readings.teams.models import Scope

VOID = ("br", "hr", "img", "input")


@dataclass(frozen=True)
class Citation:
    paper: Paper
    # The writer's own words for it, which stand before the citation.
    label: str


@dataclass
class Node:
    tag: str
    attributes: dict[str, str | None] = field(default_factory=dict)
    children: list["Node | str"] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(child if isinstance(child, str) else child.text for child in self.children)

    def find(self, *tags: str) -> list["Node"]:
        """The outermost nodes below this one that have one of these tags."""
        nodes = (child for child in self.children if isinstance(child, Node))
        return [found for node in nodes for found in ([node] if node.tag in tags else node.find(*tags))]


class Document:
    """A reading with no summary gives all its answers. In `html`, a placeholder stands for each of `objects`."""

    def __init__(self, viewer: Viewer, scope: Scope) -> None:
        self.objects: list[Citation | Picture] = []
        self.title, self.author = scope.title, scope.author.name
        folio = open_folio(viewer, scope)
        self.paper = folio.paper if isinstance(folio, Sheet) else None
        porter = Porter(folio, self)
        self.html = self._of_reading(folio, porter) if isinstance(folio, Sheet) else _rendered(porter.text(NOTE_BODY))

    @property
    def cited(self) -> list[Paper]:
        papers = [self.paper, *(each.paper for each in self.objects if isinstance(each, Citation))]
        return list(dict.fromkeys(filter(None, papers)))

    @property
    def pictures(self) -> list[Picture]:
        return list(dict.fromkeys(each for each in self.objects if isinstance(each, Picture)))

    @property
    def tree(self) -> Node:
        builder = _TreeBuilder()
        builder.feed(self.html)
        builder.close()
        return builder.open[0]

    def object_at(self, target: str | None) -> Citation | Picture | None:
        """Every link that the writer typed was replaced, so those that are left are placeholders."""
        number = (target or "").removeprefix("object ")
        return self.objects[int(number)] if number.isdecimal() and int(number) < len(self.objects) else None

    def link(self, target: Target, words: str, *, labelled: bool) -> str:
        if isinstance(target, Paper):
            return self._placeholder(Citation(target, words if labelled else ""))
        return as_plain_markdown(words)

    def missing(self, name: str, words: str) -> str:
        return as_plain_markdown(words)

    def picture(self, picture: Picture, description: str) -> str:
        return self._placeholder(picture)

    def _placeholder(self, thing: Citation | Picture) -> str:
        self.objects.append(thing)
        return f"[[object {len(self.objects) - 1}]]"

    def _of_reading(self, sheet: Sheet, porter: Porter) -> str:
        if (summary := summary_of(sheet)) is None:
            return _rendered(reading_markdown(sheet, porter))
        html = typeset.drop_prompts(_rendered(porter.text(BODY)), summary.template)
        html = typeset.drop_title(f'<div class="prose">{html}</div>', self.title)
        if not has_use_fields(sheet, summary):
            return html
        code = "There is no code." if summary.no_code else summary.code_url and f"Code: {summary.code_url}"
        facts = (as_plain_markdown(fact) for fact in (summary.estimate, summary.fit))
        return typeset.mark_parts(html, _rendered("\n\n".join([code, *facts, porter.text(ADAPTATION)])))


def _rendered(markdown: str) -> str:
    try:
        return markup.render_within_deadline(markdown).html
    except markup.TextTooLong as error:
        raise Refused(f"With its tables and outputs written out, this is too long for one document. {error}") from error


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
