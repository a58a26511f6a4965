"""A folder of Markdown files that opens in Obsidian: one for each paper, with my reading, and one for each note."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import quote
from uuid import UUID

from notes.evidence.plans.values import to_yaml
from notes.exchange.exports import omissions
from notes.exchange.exports.names import distinct_names, distinct_tags
from notes.exchange.exports.portable import Enclosure, Porter, if_withdrawn
from notes.exchange.exports.prose import Labels, as_words
from notes.exchange.exports.readings import reading_markdown
from notes.exchange.exports.selection import Selection, in_batches
from notes.passes.highlights.places import as_plain_markdown
from notes.passes.reading.models import Reading
from notes.passes.reading.worksheet import Worksheet
from notes.writing.texts.folio import Folio
from notes.writing.texts.models import NOTE_BODY
from notes.writing.texts.targets import Target, folded
from readings.citations.models import Reference
from readings.papers.models import Paper, Tag
from readings.sources.people import whole_names
from readings.teams.models import Scope

File = tuple[str, bytes]

# Nothing can be escaped between double brackets, and other programs than Obsidian would take this for HTML.
_TAG = re.compile(r"<[A-Za-z/!?]")


class Vault:
    """`earlier` are the names that an earlier export gave, so that a renamed note keeps its file."""

    keeps_comments = True
    equation_labels: set[str] | None = None

    def __init__(self, selection: Selection, earlier: Mapping[UUID, str] | None = None, *, site: str = "") -> None:
        self.viewer, self.site = selection.viewer, site
        self._papers = selection.papers.filter(trashed_at=None)
        self._scopes = selection.scopes.filter(trashed_at=None)
        self._notes = self._scopes.filter(kind=Scope.Kind.NOTE)
        # Names are given across the whole library, so that they are the same for any selection.
        whole = Selection(self.viewer)
        titles = [*whole.papers.values_list("added_at", "pk", "title")]
        titles += whole.scopes.filter(kind=Scope.Kind.NOTE).values_list("created_at", "pk", "title")
        self.names = distinct_names(((pk, title) for _, pk, title in sorted(titles)), earlier or {})
        self._included = {*self._papers.values_list("pk", flat=True), *self._notes.values_list("pk", flat=True)}
        self._tags = distinct_tags(Tag.objects.filter(library=self.viewer.library).values_list("name", flat=True))
        self._waiting: dict[str, bytes] = {}
        self._enclosed: set[str] = set()
        # It grows as the files are written.
        self.left_out = omissions.of_the_folder(selection)

    def files(self) -> Iterator[File]:
        for papers in in_batches(self._papers.prefetch_related("tags")):
            readings, cited = self._readings(papers), self._cited(papers)
            for paper in papers:
                yield from self._file("Papers", paper, self._paper(paper, readings[paper.pk], cited[paper.pk]))
        for notes in in_batches(self._notes.prefetch_related("names")):
            for note in notes:
                yield from self._file("Notes", note, self._note(note))
        yield omissions.report(self.left_out)

    def link(self, target: Target, words: str, *, labelled: bool, heading: str = "") -> str:
        if target.pk not in self._included:
            return as_words(words) + if_withdrawn(target)
        if _TAG.search(words + heading):
            folder = "Papers" if isinstance(target, Paper) else "Notes"
            return f"[{as_words(re.sub(r'[][]', '', words))}](../{folder}/{quote(self.names[target.pk])}.md)"
        return _wiki_link("#".join(filter(None, [self.names[target.pk], heading])), words)

    def missing(self, name: str, words: str) -> str:
        return _wiki_link(name, words) if name and not _TAG.search(name + words) else as_plain_markdown(words)

    def picture(self, picture: Enclosure, description: str, title: str = "") -> str:
        quoted = ' "{}"'.format(title.replace('"', "&quot;")) if title else ""
        return f"![{description}]({self._enclose(picture)}{quoted})"

    def file(self, file: Enclosure, words: str) -> str:
        return f"[{words}]({self._enclose(file)})"

    def prose(self, prose: str) -> str:
        return prose

    def _enclose(self, file: Enclosure) -> str:
        path = f"{'Files' if file.name.endswith('.pdf') else 'Images'}/{file.name}"
        if path not in self._enclosed:
            self._enclosed.add(path)
            self._waiting[path] = file.content
        return f"../{path}"

    def _file(self, folder: str, target: Target, blocks: list[str]) -> Iterator[File]:
        yield f"{folder}/{self.names[target.pk]}.md", ("\n\n".join(filter(None, blocks)) + "\n").encode()
        while self._waiting:
            yield self._waiting.popitem()

    def _readings(self, papers: list[Paper]) -> defaultdict[UUID, list[Reading]]:
        found = defaultdict(list)
        mine = Reading.objects.filter(paper__in=papers, reader=self.viewer.user, scope__trashed_at=None)
        for reading in mine.select_related("scope", "paper", "key_exhibit").order_by("-active", "queued_at"):
            found[reading.paper_id].append(reading)
        return found

    def _cited(self, papers: list[Paper]) -> defaultdict[UUID, list[str]]:
        found = defaultdict(list)
        references = Reference.objects.filter(paper__in=papers, work__shelved=True).order_by("position", "pk")
        for paper_id, cited_id in references.values_list("paper_id", "work__paper_id"):
            if cited_id in self._included and cited_id != paper_id:
                found[paper_id].append(f"- [[{self.names[cited_id]}]]")
        return found

    def _note(self, note: Scope) -> list[str]:
        porter = Porter(folio := Folio(self.viewer, note), self)
        aliases = sorted(_as_spelt(name.folded, folio.body(NOTE_BODY)) for name in note.names.all() if not name.current)
        head = _front_matter(title=note.title, aliases=aliases, created=note.created_at.date(), threepass=str(note.pk))
        blocks = [head, porter.text(NOTE_BODY)]
        self._account_for(porter)
        return blocks

    def _paper(self, paper: Paper, readings: list[Reading], cited: list[str]) -> list[str]:
        blocks = [self._head(paper, readings), f"# {as_words(paper.name)}"]
        blocks += [f"> [!warning] {paper.withdrawal_notice}"] if paper.withdrawn else []
        blocks += [f"> {as_words(paper.abstract)}"] if paper.abstract else []
        labels = Labels()
        for number, reading in enumerate(readings):
            porter = Porter(worksheet := Worksheet(self.viewer, reading), self, labels)
            blocks += ["# Another reading of mine" if number else "", reading_markdown(worksheet, porter)]
            self._account_for(porter)
        return blocks + (["## It cites, in this library", "\n".join(dict.fromkeys(cited))] if cited else [])

    def _head(self, paper: Paper, readings: list[Reading]) -> str:
        mine = {
            name: getattr(each, name)
            for each in readings[:1]
            for name in ("goal", "stage", "cite", "category", "verdict")
        }
        others = {f"{role}s": list(whole_names(names)) for role, names in paper.names.items() if role != "author"}
        is_edited = paper.names.get("editor") and not paper.names.get("author")
        tags = {tag.name: self._tags.get(tag.name, tag.name) for tag in paper.tags.all()}
        self.left_out += [
            f"The spelling of the tag “{name}”, which Obsidian would not take: it is {tag} there."
            for name, tag in sorted(tags.items())
            if name != tag
        ]
        return _front_matter(
            title=paper.name,
            withdrawn=paper.withdrawn or None,
            authors=None if is_edited else paper.authors,
            **others,
            and_others=paper.has_more_authors or None,
            year=paper.year,
            venue=paper.venue,
            **{name: getattr(paper, name) for name in ("volume", "issue", "pages", "publisher", "url")},
            arxiv=paper.arxiv_id,
            arxiv_version=paper.arxiv_version,
            doi=paper.doi,
            code=paper.code_url,
            reviews=paper.reviews_url,
            citekey=paper.cite_key,
            other_citekeys=[key for key in paper.cite_keys if key != paper.cite_key],
            tags=sorted(tags.values()),
            **mine,
            passes=readings[0].passes_done if readings else None,
            threepass=str(paper.pk),
        )

    def _account_for(self, porter: Porter) -> None:
        self.left_out += [f"From “{porter.folio.scope.title}”: {line}" for line in porter.left_out]


def _as_spelt(alias: str, body: str) -> str:
    """Names are stored without capitals and accents. An imported note's front matter, at its end, still has them."""
    front_matter = body.rpartition("```yaml\n")[2]
    stretches = (front_matter[start : start + len(alias)] for start in range(min(len(front_matter), 5000)))
    return next((stretch for stretch in stretches if folded(stretch) == alias), alias)


def _wiki_link(name: str, words: str) -> str:
    label = " ".join(re.sub(r"[\[\]|]", " ", words).split())
    return f"[[{name}]]" if label == name else f"[[{name}|{label}]]"


def _front_matter(**fields: Any) -> str:
    known = {name: value for name, value in fields.items() if value or value == 0}
    return f"---\n{to_yaml(known)}---"
