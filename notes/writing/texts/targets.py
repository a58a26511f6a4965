"""What a name between double brackets stands for."""

import re
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from uuid import UUID

from django.db.models import Q

from notes.writing.texts.models import LONGEST_NAME, NoteName, PaperName
from readings.papers.models import Paper
from readings.sources.folding import fold, fold_case
from readings.sources.names import title_key
from readings.teams.models import Scope

Target = Paper | Scope

MOST_AT_ONCE = 2_000

_BY_ID = re.compile(r"([a-z]+):([0-9a-fA-F-]{32,36})")
_IDENTIFIER_PREFIX = re.compile(r"^(?:arxiv|doi):\s*|^@", re.IGNORECASE)
_ARXIV_VERSION = re.compile(r"(?<=\d{4})v\d+$")


def folded(title: str) -> str:
    """Unlike a paper's key this keeps punctuation: notes on "C" and "C++" are two notes."""
    return " ".join(fold(title).split())[:LONGEST_NAME]


def key_of(name: str) -> str:
    return title_key(_bare(name))[:300]


def waiting_key(name: str) -> str:
    """What a link has in common with every note or paper that it could come to mean, with a heading or without."""
    return key_of(name.partition("#")[0])


def split_heading(name: str) -> tuple[str, str]:
    """The note and the heading in "Note#Heading". There is none in "C#" or "C# basics"."""
    note, mark, heading = name.rpartition("#")
    return (note.strip(), heading) if mark and heading[:1].strip() else (name, "")


def heading_in(name: str, target: Target) -> str:
    return split_heading(name)[1] if isinstance(target, Scope) and folded(name) != folded(target.title) else ""


def words_for(name: str, target: Target) -> str:
    """What a link with no label shows. The writer's spelling stays, until the target goes by another name."""
    title = target.name if isinstance(target, Paper) else target.title
    if heading := heading_in(name, target):
        name = split_heading(name)[0]
        return f"{words_for(name, target)} › {heading}" if name else heading
    return name if key_of(name) == key_of(title) else title


def split_id(name: str) -> tuple[str, UUID] | None:
    """The kind and the identity in a name such as "paper:UUID"."""
    if found := _BY_ID.fullmatch(name):
        with suppress(ValueError):
            return found[1], UUID(found[2])
    return None


def linkable_notes(source: Scope, path: str = "") -> Q:
    """The notes that a text of `source` can link to. A team note is everyone's, so it reaches only shared ones."""
    at = f"{path}__" if path else ""
    open_to_it = Q(**{f"{at}shared": True})
    if not source.team_editable:
        open_to_it |= Q(**{f"{at}author_id": source.author_id})
    return open_to_it & Q(
        **{f"{at}library_id": source.library_id, f"{at}kind": Scope.Kind.NOTE, f"{at}trashed_at": None}
    )


def find(source: Scope, names: Collection[str]) -> dict[str, Target]:
    """A note's title comes first, then a paper's title, arXiv ID, DOI or cite key, then an alias or former title.

    Only a name that is none of these is read as a note and one of its headings.
    """
    if len(names) > MOST_AT_ONCE:
        listed = list(names)
        batches = (listed[start : start + MOST_AT_ONCE] for start in range(0, len(listed), MOST_AT_ONCE))
        return {name: target for batch in batches for name, target in find(source, batch).items()}
    found = _named(source, names)
    notes = {name: split[0] for name in names if (split := split_heading(name))[1]}
    notes = {name: note for name, note in notes.items() if name not in found or not note}
    meant = _named(source, set(notes.values()) - {""}) | ({"": source} if source.kind == Scope.Kind.NOTE else {})
    return found | {name: meant[note] for name, note in notes.items() if isinstance(meant.get(note), Scope)}


def _named(source: Scope, names: Collection[str]) -> dict[str, Target]:
    ids = {name: split[1] for name in names if (split := split_id(name))}
    titles = [name for name in names if name not in ids]
    found = _by_id(source, ids) if ids else {}
    if titles:
        current, former = _notes_named(source, titles)
        rest = [name for name in titles if name not in current]
        papers = _papers_named(source, rest) if rest else {}
        for name in titles:
            if target := current.get(name) or papers.get(name) or former.get(name):
                found[name] = target
        if rest := [name for name in titles if name not in found]:
            found |= _papers_once_named(source, rest)
    return found


def _bare(name: str) -> str:
    return _ARXIV_VERSION.sub("", _IDENTIFIER_PREFIX.sub("", name))


def _by_id(source: Scope, ids: dict[str, UUID]) -> dict[str, Target]:
    papers = Paper.objects.filter(library_id=source.library_id).select_related("merged_into").in_bulk(ids.values())
    known: dict[UUID, Target] = {pk: paper.merged_into or paper for pk, paper in papers.items()}
    known |= Scope.objects.filter(linkable_notes(source)).in_bulk(ids.values())
    return {name: known[pk] for name, pk in ids.items() if pk in known}


def _notes_named(source: Scope, names: list[str]) -> tuple[dict[str, Scope], dict[str, Scope]]:
    rows = NoteName.objects.filter(linkable_notes(source, "note"), folded__in={folded(name) for name in names})
    by_name = defaultdict(list)
    for row in rows.select_related("note"):
        by_name[row.folded].append(row)
    current: dict[str, Scope] = {}
    former: dict[str, Scope] = {}
    for name in names:
        for row in sorted(by_name[folded(name)], key=lambda row: _precedence(source, name, row.note)):
            (current if row.current else former).setdefault(name, row.note)
    return current, former


def _precedence(source: Scope, name: str, note: Scope) -> tuple[bool, bool, float]:
    """Of several with one title, that with the same accents wins, then the writer's own, and then the oldest."""
    return fold_case(name) != fold_case(note.title), note.author_id != source.author_id, note.created_at.timestamp()


def _papers_named(source: Scope, names: list[str]) -> dict[str, Paper]:
    shelved = Paper.objects.filter(library_id=source.library_id, trashed_at=None).defer("abstract")
    bare = {name: _bare(name) for name in names}
    ways = {
        "title_key": {name: key_of(name) for name in names},
        "arxiv_id": {name: word for name, word in bare.items() if re.search(r"\d{4}", word)},
        "doi": {name: word.lower() for name, word in bare.items() if word.startswith("10.")},
    }
    found: dict[str, Paper] = {}
    for field, values in ways.items():
        wanted = {name: value for name, value in values.items() if value and name not in found}
        if not wanted:
            continue
        matching = shelved.filter(**{f"{field}__in": wanted.values()}).order_by()
        papers = {getattr(paper, field): paper for paper in sorted(matching, key=lambda p: p.added_at, reverse=True)}
        found |= {name: papers[value] for name, value in wanted.items() if value in papers}
    if keys := {name: word for name, word in bare.items() if name.startswith("@") and name not in found}:
        papers = {paper.cite_key: paper for paper in shelved.filter(cite_key__in=keys.values())}
        if not papers.keys() >= {*keys.values()}:
            papers = {key: paper for paper in shelved.exclude(other_keys="") for key in paper.cite_keys} | papers
        found |= {name: papers[key] for name, key in keys.items() if key in papers}
    return found


def _papers_once_named(source: Scope, names: list[str]) -> dict[str, Paper]:
    rows = PaperName.objects.filter(paper__library_id=source.library_id, key__in={key_of(name) for name in names})
    papers = {row.key: row.paper.merged_into or row.paper for row in rows.select_related("paper__merged_into")}
    return {name: paper for name in names if (paper := papers.get(key_of(name))) and not paper.trashed_at}
