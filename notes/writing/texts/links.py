"""Links are stored by target. A name is looked up when it is first written, and again only while it leads nowhere."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from uuid import UUID

from django.db.models import F, Q

from notes.writing import markup
from notes.writing.markup import lines
from notes.writing.texts import targets
from notes.writing.texts.models import LONGEST_NAME, Link, NoteName, PaperName, Text
from readings.papers.models import Paper
from readings.teams.models import Scope

MOST_LINKS = 2_000
BATCH = 500


def is_link(name: str) -> bool:
    """False for a name such as "results:UUID", which belongs to an embed."""
    split = targets.split_id(name)
    return len(name) <= LONGEST_NAME and (split is None or split[0] in ("paper", "note"))


def store(text: Text, written: list[markup.WikiLink]) -> dict[str, str]:
    """Returns the identity, such as "paper:UUID", of each name that leads somewhere."""
    sentences: dict[str, str] = {}
    for each in written:
        if len(sentences) < MOST_LINKS and is_link(each.target):
            sentences.setdefault(each.target, each.sentence)
    stored = {link.name: link for link in Link.objects.filter(text=text)}
    if gone := [link.pk for name, link in stored.items() if name not in sentences]:
        Link.objects.filter(pk__in=gone).delete()
    new = [Link(text=text, name=name, key=targets.waiting_key(name)) for name in sentences if name not in stored]
    _aim(text.scope, new)
    links = [*(link for name, link in stored.items() if name in sentences), *new]
    identities = {link.name: link.identity for link in links if link.identity}
    reworded = []
    for link in links:
        sentence = lines.pinned(sentences[link.name], identities)
        if link.pk and sentence != link.sentence:
            reworded.append(link)
        link.sentence = sentence
    Link.objects.bulk_update(reworded, ["sentence"], batch_size=BATCH)
    Link.objects.bulk_create(new, batch_size=BATCH)
    return identities


def name_note(note: Scope) -> None:
    """Record a note's title, and lead the links that wait for it there."""
    folded = targets.folded(note.title)
    note.names.exclude(folded=folded).update(current=False)
    NoteName.objects.update_or_create(note=note, folded=folded, defaults={"current": True})
    _adopt(note.library_id, [note.title, f"note:{note.pk}"])


def add_aliases(note: Scope, aliases: Sequence[str]) -> None:
    """Further names for links to find it by. Like a former title, they yield to any current one."""
    names = (NoteName(note=note, folded=targets.folded(alias), current=False) for alias in aliases)
    NoteName.objects.bulk_create(names, batch_size=BATCH, ignore_conflicts=True)
    _adopt(note.library_id, aliases)


def name_papers(papers: list[Paper]) -> None:
    names: defaultdict[UUID, list[str]] = defaultdict(list)
    for paper in papers:
        names[paper.library_id] += filter(None, [paper.title, paper.arxiv_id, paper.doi, *paper.cite_keys])
    for library_id, each in names.items():
        _adopt(library_id, each)


def _adopt(library_id: UUID, names: Iterable[str]) -> None:
    keys = list({targets.waiting_key(name) for name in names})
    in_reach = Q(note__shared=True) | Q(note__author=F("text__scope__author"), text__scope__team_editable=False)
    astray = Link.objects.filter(Q(note=None) | ~(in_reach & Q(note__trashed_at=None)), paper=None)
    astray = astray.filter(text__scope__library_id=library_id).select_related("text__scope")
    by_source = defaultdict(list)
    for start in range(0, len(keys), BATCH):
        for link in astray.filter(key__in=keys[start : start + BATCH]).defer("text__body", "text__html"):
            by_source[link.text.scope].append(link)
    for source, waiting in by_source.items():
        Link.objects.bulk_update(_aim(source, waiting), ["paper", "note"], batch_size=BATCH)


def _aim(source: Scope, links: list[Link]) -> list[Link]:
    """Gives each link the target that its name has now, and returns those that have one."""
    found = targets.find(source, {link.name for link in links})
    aimed = [link for link in links if link.name in found]
    for link in aimed:
        target = found[link.name]
        link.paper, link.note = (target, None) if isinstance(target, Paper) else (None, target)
    names = (PaperName(paper=link.paper, key=targets.key_of(link.name)) for link in aimed if link.paper)
    PaperName.objects.bulk_create(names, batch_size=BATCH, ignore_conflicts=True)
    return aimed
