"""What readers made of several papers, as rows with a cell for each paper, in a fixed number of queries."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from uuid import UUID

from notes.evidence.plans.models import Component, Hyperparameter
from notes.evidence.plans.queries import essential_components_of, hyperparameters_of
from notes.evidence.results.models import ResultsTable
from notes.evidence.summaries.models import Summary
from notes.library.comparison.numbers import Measure
from notes.library.scores import queries
from notes.library.scores.gathering import Reporter
from notes.library.scores.indexing import series_of_table, source_of
from notes.library.scores.joining import join
from notes.library.scores.questions import questions_on
from notes.library.scores.series import Series
from notes.passes.checklists.models import Checklist
from notes.passes.method.checklists import QUESTIONS, RATINGS
from notes.passes.method.prompts import FIVE_CS, PROMPTS, Prompt
from notes.passes.reading.models import Answer, Reading
from notes.passes.reading.queries import one_for_each_reader
from notes.writing.texts import excerpts
from notes.writing.texts.models import Text
from readings.papers.models import Paper
from readings.teams.access import Viewer

MOST_PAPERS = 12
ASKED = (PROMPTS["sentence"], *FIVE_CS)

MOST_UNSHARED_OPEN = 3


@dataclass
class Column:
    paper: Paper
    short: str
    reading: Reading | None = None
    editable: bool = False
    choices: dict[str, str] = field(default_factory=dict)
    excerpts: dict[str, str] = field(default_factory=dict)
    checklists: list[Checklist] = field(default_factory=list)
    tables: list[ResultsTable] = field(default_factory=list)
    summary: Summary | None = None
    hyperparameters: list[Hyperparameter] = field(default_factory=list)
    components: list[Component] = field(default_factory=list)

    def series(self) -> list[Series]:
        reporter = Reporter(replace(source_of(self.paper), name=self.short), self.paper.title, self.paper.abstract)
        return [series for table in self.tables for series in series_of_table(table, reporter)]


@dataclass(frozen=True)
class Line:
    section: str
    label: str
    cells: list[str]
    # On the page it gives the verdicts with their links.
    shows_tables: bool = False


class Comparison:
    """Each paper is shown by one reading: the viewer's once they have finished a pass, else the deepest one."""

    def __init__(self, viewer: Viewer, papers: Sequence[Paper]) -> None:
        self.viewer = viewer
        self.columns = [Column(paper, short) for paper, short in zip(papers, _short_names(papers), strict=True)]
        _load(viewer, self.columns)
        self.lines = [line for line in self._lines() if any(line.cells)]
        pairings = queries.pairings_of(viewer)
        series = [each for column in self.columns for each in column.series()]
        boards = [board for board in join(series, queries.answers_in(pairings)) if board.methods]
        self.measures = [Measure(board) for board in boards]
        self.answered = queries.pairings_on(boards, pairings)
        questions = (question for board in boards for question in questions_on(board, series))
        self.question = next(questions, None) if viewer.writes_here else None

    @property
    def folds_unshared(self) -> bool:
        """What only one paper reports compares nothing, and a few wide tables would fill many screens with it."""
        return sum(len(measure.board.papers) == 1 for measure in self.measures) > MOST_UNSHARED_OPEN

    def as_text(self) -> list[list[str]]:
        """The header and the rows, for the writers of `notes.evidence.tables.write`."""
        rows = [["", *(column.paper.name for column in self.columns)]]
        words = iter(excerpts.in_words(self.viewer, [cell for line in self.lines for cell in line.cells]))
        rows += [[line.label, *islice(words, len(line.cells))] for line in self.lines]
        for measure in self.measures:
            for method in measure.board.methods:
                cells = (method.by_paper.get(str(column.paper.pk), ()) for column in self.columns)
                scores = ("; ".join(dict.fromkeys(str(each.entry.score) for each in cell)) for cell in cells)
                rows.append([f"{measure.board.title}: {method.name}", *scores])
        return rows

    def _lines(self) -> Iterator[Line]:
        def line(section: str, label: str, cell: Callable[..., str], *more: object) -> Line:
            return Line(section, label, [cell(column, *more) for column in self.columns])

        for prompt in ASKED:
            yield line("The entry", prompt.label, _answer, prompt)
        yield line("The entry", "Useful to me", lambda each: each.reading.get_verdict_display() if each.reading else "")
        yield replace(line("The evidence", "Against the baselines", _verdicts), shows_tables=True)
        for question in QUESTIONS["table"]:
            yield line("The evidence", question.label, _ratings, question.key)
        yield line("Using it", "Cost against the baseline", _cost)
        yield line("Using it", "Memory", lambda each: each.summary.fit if each.summary else "")
        yield line("Using it", "Code", _code)
        yield line("Using it", "Essential components", lambda each: "; ".join(row.name for row in each.components))
        names = {row.label.casefold(): row.label for column in self.columns for row in column.hyperparameters}
        for folded, name in names.items():
            yield line("Hyperparameters", name, _setting, folded)


def _load(viewer: Viewer, columns: list[Column]) -> None:
    by_paper = {column.paper.pk: column for column in columns}
    readings = one_for_each_reader(viewer).filter(paper_id__in=by_paper).select_related("reader", "scope")
    for reading in sorted(readings, key=lambda one: (one.passes_done > 0, one.reader == viewer.user, one.passes_done)):
        by_paper[reading.paper_id].reading = reading
        by_paper[reading.paper_id].editable = viewer.may_edit(reading.scope)
    of: dict[UUID, Column] = {column.reading.pk: column for column in columns if column.reading}
    for answer in Answer.objects.filter(reading_id__in=of):
        of[answer.reading_id].choices[answer.prompt] = answer.choice
    texts = Text.objects.filter(scope_id__in=of, slot__in=[prompt.slot for prompt in ASKED])
    for scope_id, slot, excerpt in texts.values_list("scope_id", "slot", "excerpt"):
        of[scope_id].excerpts[slot] = excerpt
    checklists = Checklist.objects.filter(reading_id__in=of, picked=True, kind=Checklist.Kind.TABLE)
    for checklist in checklists.select_related("exhibit"):
        of[checklist.reading_id].checklists.append(checklist)
    for table in ResultsTable.objects.filter(reading_id__in=of, trashed_at=None).select_related("exhibit"):
        of[table.reading_id].tables.append(table)
    for summary in Summary.objects.filter(pk__in=of):
        of[summary.pk].summary = summary
    for reading_id, settings in hyperparameters_of(of).items():
        of[reading_id].hyperparameters = settings
    for reading_id, components in essential_components_of(of).items():
        of[reading_id].components = components


def _short_names(papers: Sequence[Paper]) -> list[str]:
    """As in a citation: Vaswani 2017, or Vaswani 2017b."""
    names = [source_of(paper).name for paper in papers]
    counts = Counter(names)
    return [
        name + ("" if counts[name] == 1 else chr(ord("a") + names[:at].count(name))) for at, name in enumerate(names)
    ]


def _answer(column: Column, prompt: Prompt) -> str:
    choice = prompt.choices.get(column.choices.get(prompt.key, ""), "")
    return ". ".join(filter(None, [choice, column.excerpts.get(prompt.slot, "")]))


def _ratings(column: Column, question: str) -> str:
    rated = (checklist for checklist in column.checklists if question in checklist.ratings)
    return "; ".join(f"{RATINGS[each.ratings[question]]} ({each.exhibit.name})" for each in rated)


def _verdicts(column: Column) -> str:
    return " ".join(f"{table.name}: {words}" for table in column.tables if (words := table.outcome.in_words))


def _cost(column: Column) -> str:
    return next(filter(None, (table.outcome.cost_sentence for table in column.tables)), "")


def _code(column: Column) -> str:
    if column.summary and column.summary.no_code:
        return "None"
    return (column.summary.code_url if column.summary else "") or column.paper.code_url


def _setting(column: Column, folded: str) -> str:
    rows = (row for row in column.hyperparameters if row.label.casefold() == folded)
    return "; ".join(f"{row.value} ({row.get_source_display().lower()})" if row.is_risk else row.value for row in rows)
