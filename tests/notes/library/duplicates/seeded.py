"""A seeded library with every kind of record, and all that a reader can see, search and link in it."""

from itertools import count

from django.apps import apps

from notes.evidence.results.actions import paste_table
from notes.exchange.imports.json_export.identities import ANY_ID
from notes.library.duplicates.finding import keep_apart
from notes.library.duplicates.models import Distinction
from notes.library.references.actions import relate, set_known, set_picked
from notes.library.references.follow import follow
from notes.library.references.models import Pick, Relation, Tick, Trail
from notes.library.search.queries import matching_papers
from notes.passes.checklists.actions import name_exhibit
from notes.passes.highlights.actions import add_highlight, set_support
from notes.passes.highlights.places import Place
from notes.passes.reading.actions import decide, set_key_exhibit, spend_time
from notes.passes.reading.models import Reading
from notes.team.meetings.models import Meeting
from notes.writing.free_notes.actions import create_note
from notes.writing.texts import targets
from notes.writing.texts.filling import show_texts
from notes.writing.texts.models import Link, Text
from readings.citations.actions import undo_match
from readings.citations.models import Reference
from readings.citations.queries import references_of
from readings.papers.merging.journal import is_derived
from readings.papers.models import Paper
from readings.papers.saving import save_paper
from readings.papers.tags import tag_papers
from readings.teams.access import Viewer
from readings.teams.models import Scope
from tests.access.world import build_world
from tests.notes.team.meetings.making import make_meeting
from tests.support.citing import cite
from tests.support.making import give_pdf, make_paper, make_reading, write
from tests.support.pdfs import REFERENCES, paper_pdf

TITLES = ("Alder Networks", "Birch Kernels", "Cedar Priors", "Damson Losses")
ELSEWHERE = ("Gates of Old", "Norms for Layers", "Residues Revisited")
# Each PDF has a word that no other has.
PDFS = {
    "quince": {"references": REFERENCES[:2]},
    "rowan": {"references": REFERENCES[1:]},
}
DERIVED = {"Entry", "Score", "PaperName", "Merge", "DBTaskResult", "Event", "Notice"}


class Library:
    def __init__(self, random, owner, teammate):
        self.random, self.owner, self.teammate, self.viewer = random, owner, teammate, Viewer.of(owner)
        self._numbers, self.words = count(), [*PDFS, *TITLES, "10.1234/1", "2001.00002", "old3"]
        full = build_world(owner, teammate, shared=True).paper
        self.papers = [full, *map(self._paper, TITLES, count(1))]
        for paper in Paper.objects.filter(merged_into=None):
            save_paper(paper)
        for paper in self.papers:
            paper.refresh_from_db()
            if not paper.file_id:
                cite(paper, *random.sample([*self._others(paper), *ELSEWHERE], 3))
        for paper in self.papers[1:]:
            for user in (owner, teammate):
                random.choice([self._blank, self._opened, self.write_on, self.write_on])(user, paper)
            make_meeting(owner, paper)
            set_known(reader=owner, work=paper.work, known=random.random() < 0.7)
        keep_apart(one=self.papers[1], other=self.papers[2])
        undo_match(reference=random.choice(Reference.objects.filter(work__shelved=True).order_by("pk")))

    def word(self):
        self.words.append(f"word{next(self._numbers)}x")
        return self.words[-1]

    def write_on(self, user, paper):
        random, reading = self.random, make_reading(user, paper, sentence=self.word())
        exhibit = name_exhibit(reading=reading, kind=random.choice(["table", "figure"]), label="1").exhibit
        place = Place(quote=self.word(), page=1, file=paper.file_id)
        set_support(highlight=add_highlight(reading=reading, kind="measured", place=place), exhibit=exhibit)
        set_key_exhibit(reading=reading, exhibit=exhibit)
        paste_table(reading=reading, text="Method,BLEU\nOurs,21.5", exhibit=exhibit)
        other = random.choice(self._others(paper))
        body = f"![[exhibit:{exhibit.pk}]]\n\n[[paper:{other.pk}]] and [[{other.title}]]"
        create_note(viewer=Viewer.of(user), title=self.word(), body=body)
        relate(reading=reading, kind="builds_on", target=other)
        if cited := list(references_of(paper.pk)):
            set_picked(reading=reading, prompt="background", work=(one := random.choice(cited)).work, picked=True)
            if one.work.paper_id:
                follow(viewer=Viewer.of(user), work=one.work, source=paper)
        if random.random() < 0.5:
            decide(reading=reading, number=1, decision="go_on")
            write(reading.scope, "answer.argument", self.word())

    def _paper(self, title, number):
        random = self.random
        identifiers = {"arxiv_id": f"2001.0000{number}", "doi": f"10.1234/{number}"}
        given = dict(random.sample(sorted(identifiers.items()), random.randint(0, 2)))
        paper = make_paper(self.owner, title, [f"Jane {title.split()[0]}"], other_keys=f"old{number}", **given)
        paper.cite_key = f"key{number}"
        save_paper(paper)
        if word := random.choice([None, *PDFS, *PDFS]):
            give_pdf(paper, paper_pdf(body=word, **PDFS[word]))
        tag_papers(papers=[paper], names=random.sample(["gates", "norms", "thesis"], 2))
        return paper

    def _others(self, paper):
        papers = Paper.objects.filter(pk__in=[each.pk for each in self.papers], merged_into=None)
        return list(papers.exclude(pk=paper.pk).order_by("title"))

    def _blank(self, user, paper):
        make_reading(user, paper)

    def _opened(self, user, paper):
        spend_time(reading=make_reading(user, paper), number=1, seconds=30)


def facts(viewer, words):
    """Tuples of a kind and values, in which a paper is its `Key`, so that two servers can be compared."""
    papers = Paper.objects.filter(library=viewer.library)
    key = {paper.pk: Key((paper.merged_into or paper).cite_key) for paper in papers}
    mine = Scope.objects.filter(library=viewer.library, author=viewer.user)
    readings = Reading.objects.filter(scope__in=mine)

    def work(one):
        return key[one.paper_id] if one.paper_id else one.title

    found = set()
    for paper in papers.filter(merged_into=None):
        own = key[paper.pk]
        found |= {("key", own, each) for each in paper.cite_keys}
        found |= {("tag", own, tag.name) for tag in paper.tags.all()}
        found |= {("file", own, file.sha256) for file in paper.files.all()}
        found |= {("cites", own, work(each.work)) for each in references_of(paper.pk)}
    for reading in readings:
        own = key[reading.paper_id]
        found |= {("reads", own), ("key exhibit", own, _picture(reading.key_exhibit, reading))}
        found |= {("checklist", own, _picture(each.exhibit, reading)) for each in reading.checklists.all()}
        found |= {("table", own, _picture(each.exhibit, reading)) for each in reading.results_tables.all()}
        for each in reading.highlights.all():
            assert each.file is None or each.file.paper_id == reading.paper_id
            found.add(("highlight", own, each.quote, each.file and each.file.sha256, _picture(each.support, reading)))
    texts = list(Text.objects.filter(scope__in=mine).select_related("scope"))
    for text, html in zip(texts, show_texts(viewer, texts), strict=True):
        assert "This was removed" not in html
        found.add(("text", key.get(text.scope.paper_id, text.scope.title), ANY_ID.sub("", text.body)))
    for link in Link.objects.filter(text__scope__in=mine.filter(kind="note")).exclude(paper=None):
        found.add(("link", link.text.scope.title, key[link.paper_id]))
    names = [name for paper in papers for name in (paper.title, paper.arxiv_id, paper.doi) if name]
    found |= {("name", name, key[paper.pk]) for name, paper in targets.find(mine.first(), names).items()}
    found |= {("finds", word, key[paper.pk]) for word in words for paper in matching_papers(viewer, word)}
    for each in Pick.objects.filter(reading__in=readings):
        found.add(("pick", key[each.reading.paper_id], work(each.work)))
    for each in Relation.objects.filter(reading__in=readings):
        found.add(("relation", key[each.reading.paper_id], key[each.target_id]))
    for each in Trail.objects.filter(reading__in=readings):
        found.add(("trail", key[each.reading.paper_id], key[each.source_id]))
    ticks = Tick.objects.filter(reader=viewer.user, work__library=viewer.library, known=True)
    found |= {("known", work(each.work)) for each in ticks}
    found |= {("apart", key[one.paper_id], key[one.other_id]) for one in Distinction.objects.filter(paper__in=papers)}
    found |= {("meeting", key[each.paper_id], each.pk) for each in Meeting.objects.filter(library=viewer.library)}
    return {fact for fact in found if fact[-1] is not None or fact[0] == "highlight"}


class Key(str):
    """A paper's first cite key."""


def after_merging(before, kept, merged):
    """What those facts are once the two papers are one. A paper has no relation to itself."""
    moved = {
        tuple(Key(kept) if isinstance(value, Key) and value == merged else value for value in fact) for fact in before
    }
    return {fact for fact in moved if not (fact[0] in ("relation", "apart") and fact[1] == fact[2])}


def rows():
    """All that is stored and not derived."""
    every = apps.get_models(include_auto_created=True)
    models = (model for model in every if model.__name__ not in DERIVED and not is_derived(model))
    stored = ((model, row) for model in models for row in model._base_manager.values())
    return {
        (model.__name__, row[model._meta.pk.attname], name, repr(row[name])) for model, row in stored for name in row
    }


def _picture(exhibit, reading):
    assert exhibit is None or exhibit.paper_id == reading.paper_id
    return exhibit and (exhibit.kind, exhibit.label.split()[0])
