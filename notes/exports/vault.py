"""A folder of Markdown files that opens in Obsidian: one for each paper, with my reading, and one for each note."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any
from uuid import UUID

import yaml

from notes.exports.names import distinct_names
from notes.exports.portable import Picture, Porter
from notes.exports.readings import reading_markdown
from notes.exports.selection import Selection, in_batches
from notes.highlights.places import as_plain_markdown
from notes.passes.models import Reading
from notes.passes.sheet import Sheet
from notes.texts.folio import Folio
from notes.texts.models import NOTE_BODY
from notes.texts.targets import Target
from readings.citations.models import Reference
from readings.papers.models import Paper
from readings.teams.models import Scope

File = tuple[str, bytes]


class Vault:
    """`earlier` are the names that an earlier export gave, so that a renamed note keeps its file."""

    def __init__(self, selection: Selection, earlier: Mapping[UUID, str] | None = None) -> None:
        self.viewer = selection.viewer
        self._papers = selection.papers.filter(trashed_at=None)
        self._scopes = selection.scopes.filter(trashed_at=None)
        self._notes = self._scopes.filter(kind=Scope.Kind.NOTE)
        # Names are given across the whole library, so that they are the same for any selection.
        whole = Selection(self.viewer)
        titles = [*whole.papers.values_list("added_at", "pk", "title")]
        titles += whole.scopes.filter(kind=Scope.Kind.NOTE).values_list("created_at", "pk", "title")
        self.names = distinct_names(((pk, title) for _, pk, title in sorted(titles)), earlier or {})
        self._included = {*self._papers.values_list("pk", flat=True), *self._notes.values_list("pk", flat=True)}
        self._waiting: dict[str, bytes] = {}
        self._pictures: set[str] = set()

    def files(self) -> Iterator[File]:
        for papers in in_batches(self._papers.prefetch_related("tags")):
            readings, cited = self._readings(papers), self._cited(papers)
            for paper in papers:
                yield from self._file("Papers", paper, self._paper(paper, readings[paper.pk], cited[paper.pk]))
        for notes in in_batches(self._notes):
            for note in notes:
                head = _front_matter(title=note.title, created=note.created_at.date(), threepass=str(note.pk))
                yield from self._file("Notes", note, [head, Porter(Folio(self.viewer, note), self).text(NOTE_BODY)])

    def link(self, target: Target, words: str, *, labelled: bool) -> str:
        if target.pk not in self._included:
            return as_plain_markdown(words)
        return _wiki_link(self.names[target.pk], words)

    def missing(self, name: str, words: str) -> str:
        return _wiki_link(name, words) if name else as_plain_markdown(words)

    def picture(self, picture: Picture, description: str) -> str:
        if picture.name not in self._pictures:
            self._pictures.add(picture.name)
            self._waiting[picture.name] = picture.content
        return f"![{re.sub(r'[][]', '', description)}](../Images/{picture.name})"

    def _file(self, folder: str, target: Target, blocks: list[str]) -> Iterator[File]:
        yield f"{folder}/{self.names[target.pk]}.md", ("\n\n".join(filter(None, blocks)) + "\n").encode()
        while self._waiting:
            name, content = self._waiting.popitem()
            yield f"Images/{name}", content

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

    def _paper(self, paper: Paper, readings: list[Reading], cited: list[str]) -> list[str]:
        mine = {name: getattr(each, name) for each in readings[:1] for name in ("goal", "stage", "category", "verdict")}
        head = _front_matter(
            title=paper.name,
            authors=paper.authors,
            year=paper.year,
            venue=paper.venue,
            arxiv=paper.arxiv_id,
            doi=paper.doi,
            code=paper.code_url,
            citekey=paper.cite_key,
            tags=sorted(re.sub(r"[^\w/-]+", "-", tag.name) for tag in paper.tags.all()),
            **mine,
            passes=readings[0].passes_done if readings else None,
            threepass=str(paper.pk),
        )
        blocks = [head, f"# {as_plain_markdown(paper.name)}"]
        blocks += [f"> {as_plain_markdown(' '.join(paper.abstract.split()))}"] if paper.abstract else []
        for number, reading in enumerate(readings):
            sheet = Sheet(self.viewer, reading)
            blocks += ["# Another reading of mine" if number else "", reading_markdown(sheet, Porter(sheet, self))]
        return blocks + (["## It cites, in this library", "\n".join(dict.fromkeys(cited))] if cited else [])


def _wiki_link(name: str, words: str) -> str:
    label = " ".join(re.sub(r"[\[\]|]", " ", words).split())
    return f"[[{name}]]" if label == name else f"[[{name}|{label}]]"


def _front_matter(**fields: Any) -> str:
    known = {name: value for name, value in fields.items() if value or value == 0}
    return f"---\n{yaml.safe_dump(known, allow_unicode=True, sort_keys=False, width=1000)}---"
