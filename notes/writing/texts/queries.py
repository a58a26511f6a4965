import re
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.db.models.functions import Length

from notes.writing.markup import lines
from notes.writing.texts import targets
from notes.writing.texts.models import Link, NoteName
from notes.writing.texts.slots import Slot, describe
from readings.papers.models import Paper
from readings.sources.names import title_key
from readings.teams.access import Viewer
from readings.teams.models import Scope

MOST_COMPLETIONS = 8
MOST_BACKLINKS = 200
# A longer title makes a poor name in the middle of a sentence's source.
LONGEST_PLAIN_NAME = 200


@dataclass(frozen=True)
class Backlink:
    source: Scope
    place: Slot
    sentence: str


@dataclass(frozen=True)
class Completion:
    title: str
    detail: str
    markdown: str


def visible_links(viewer: Viewer) -> QuerySet[Link]:
    """The links of which the viewer may see both ends."""
    return Link.objects.filter(viewer.sees("text__scope"), Q(paper__isnull=False) | viewer.sees("note"))


def backlinks(viewer: Viewer, target: targets.Target) -> list[Backlink]:
    """The latest places that link to a paper or note which the viewer is known to see."""
    links = target.backlinks.filter(viewer.sees("text__scope")).exclude(text__scope_id=target.pk)
    links = links.select_related("text__scope__author").defer("text__body", "text__html")
    return [
        Backlink(link.text.scope, place, link.sentence)
        for link in links.order_by("-text__updated_at", "pk")[:MOST_BACKLINKS]
        if (place := describe(link.text.scope, link.text.slot))
    ]


def completions(source: Scope, typed: str) -> list[Completion]:
    """What a text of `source` could link to, by words of its title. With none typed, the newest."""
    words = typed.split()[:8]
    papers = Paper.objects.filter(library_id=source.library_id, trashed_at=None).defer("abstract")
    names = NoteName.objects.filter(targets.linkable_notes(source, "note"), current=True).exclude(note=source)
    for word in words:
        names = names.filter(folded__contains=targets.folded(word))
        if key := title_key(word):
            papers = papers.filter(
                Q(title_key__contains=key) | Q(cite_key__istartswith=key) | Q(arxiv_id__startswith=word)
            )
    names = names.order_by(Length("folded") if words else "-note__created_at").select_related("note")
    notes = [name.note for name in names[:MOST_COMPLETIONS]]
    found = list(papers.order_by(Length("title_key") if words else "-added_at")[:MOST_COMPLETIONS])
    offered: list[targets.Target] = [*notes[: max(MOST_COMPLETIONS // 2, MOST_COMPLETIONS - len(found))], *found]
    offered = sorted(
        offered[:MOST_COMPLETIONS], key=lambda each: not title_key(each.title).startswith(title_key(typed))
    )
    return [
        Completion(lines.in_words(_title(each)), _detail(each), markdown)
        for each, markdown in zip(offered, link_markdown(source, offered), strict=True)
    ]


def link_markdown(source: Scope, wanted: list[targets.Target]) -> list[str]:
    """How a text of `source` links to each: by its title where that leads there, else by its identity."""
    titles = {each.title for each in wanted}
    meant = targets.find(source, titles)
    # Where a text has the title already, it keeps meaning what it did when it was written.
    for name, *ids in Link.objects.filter(text__scope=source, name__in=titles).values_list("name", "paper", "note"):
        if name in meant and meant[name].pk not in ids:
            del meant[name]

    def markdown(target: targets.Target) -> str:
        label = " ".join(re.sub(r"[\[\]|$`\\]", " ", _title(target)).split())[:LONGEST_PLAIN_NAME]
        if label == target.title and meant.get(label) == target:
            return f"[[{label}]]"
        return f"[[{'paper' if isinstance(target, Paper) else 'note'}:{target.pk}|{label}]]"

    return [markdown(each) for each in wanted]


def _title(target: targets.Target) -> str:
    return target.name if isinstance(target, Paper) else target.title


def _detail(target: targets.Target) -> str:
    if isinstance(target, Paper):
        return " · ".join(map(str, filter(None, ["Paper", *target.authors[:1], target.year])))
    return "Team note" if target.team_editable else "Shared note" if target.shared else "Private note"
