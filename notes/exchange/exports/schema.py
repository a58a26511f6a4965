"""The JSON format of docs/export-format.md: which rows and fields it holds. Writing and reading both follow this."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import ForeignKey, Model

from notes.evidence.crosschecks.models import Ruling
from notes.evidence.plans.models import Component, Experiment, Hyperparameter, Reproduction
from notes.evidence.results.models import ResultsTable, Snapshot
from notes.evidence.summaries.models import Summary, TakenPassage
from notes.library.references.models import Pick, Relation, Tick, Trail
from notes.library.scores.models import Pairing
from notes.passes.checklists.models import Checklist
from notes.passes.highlights.models import Highlight
from notes.passes.reading.models import Answer, Pass, Reading, Week
from notes.team.reviews.models import Comment, Thread
from notes.writing.cells.models import Transcript
from notes.writing.texts.models import Attachment, Link, NoteName, Revision, Text
from readings.citations.models import DETAILS, Reference
from readings.papers.models import Exhibit, LatexSource, Paper, PaperFile
from readings.teams.models import Scope

FORMAT, VERSION = "threepass", 2


@dataclass(frozen=True)
class Rows:
    """`owner` leads from a row to the paper, reading or note in whose record it stands."""

    name: str
    model: type[Model]
    owner: str
    spelt: str
    # What a row has beside the model's fields.
    further: str = ""

    @property
    def fields(self) -> list[str]:
        return self.spelt.split()


PAPER = Rows(
    "paper",
    Paper,
    "pk",
    "id title authors names year venue abstract arxiv_id arxiv_version latest_version doi kind volume issue pages "
    "publisher url bibtex_fields categories code_url reviews_url cite_key other_keys withdrawn corrected file imported "
    "added_at trashed_at latest_title former_title",
    "identified tags apart_from merged",
)
FILES = Rows("files", PaperFile, "paper", "id sha256 size arxiv_version pages corrections doubt added_at", "content")
SOURCES = Rows("sources", LatexSource, "file__paper", "id file sha256 size uploaded_as", "content")
EXHIBITS = Rows("exhibits", Exhibit, "paper", "id file kind label caption page box mentions corrected hidden")
REFERENCES = Rows(
    "references",
    Reference,
    "paper",
    "title authors year venue arxiv_id doi position key raw mentions edited pinned work",
    "removed",
)
OF_A_PAPER = (FILES, SOURCES, EXHIBITS, REFERENCES)
# The papers that were merged into a paper, each with its details and the exhibits that stayed with it.
MERGED = "merged"
# The `work` of a reference, pick or tick.
CITED = Rows("works", Reference, "pk", " ".join(DETAILS), "paper apart_from")

SCOPE = Rows("scope", Scope, "pk", "id title shared team_editable created_at trashed_at")
READING = Rows(
    "reading",
    Reading,
    "pk",
    "paper goal stage passes_done current_pass decision cite verdict category sentence key_exhibit position "
    "is_example active queued_at touched_at",
)
LINKS = Rows("links", Link, "text__scope", "text name paper note")
ATTACHMENTS = Rows("attachments", Attachment, "scope", "id sha256 extension size added_at", "content")
COMMENTS = Rows("comments", Comment, "thread__scope", "id thread body created_at edited withdrawn", "by")
THREADS = Rows("threads", Thread, "scope", "id anchor label quote prefix suffix place created_at", "resolved")
# A row points only at rows above it.
OF_A_SCOPE = (
    Rows("passes", Pass, "reading", "number seconds decision finished_at"),
    Rows("choices", Answer, "reading", "prompt choice"),
    Rows("checklists", Checklist, "reading", "id exhibit kind ratings picked created_at"),
    Rows(
        "highlights",
        Highlight,
        "reading",
        "id kind removed_kind quote prefix suffix typeset equation page file boxes area own_words support stance "
        "to_check settled starred created_at",
    ),
    Rows("rulings", Ruling, "reading", "key dismissed doubt"),
    Rows(
        "tables", ResultsTable, "reading", "id exhibit title content measures version created_at updated_at trashed_at"
    ),
    Rows("table_history", Snapshot, "table__reading", "id table content reason created_at"),
    Rows("hyperparameters", Hyperparameter, "reading", "id name value source place position removed"),
    Rows("components", Component, "reading", "id name essential progress position removed"),
    Rows("reproductions", Reproduction, "reading", "id table row column label numbers position removed"),
    Rows("experiments", Experiment, "reading", "id claim outcome repository_url pasted_output created_at"),
    Rows(
        "summaries",
        Summary,
        "reading",
        "template dismissed stated_verdict finished_at code_url no_code bytes_needed bytes_available tokens heads "
        "batch layers bytes_each",
    ),
    Rows("summary_passages", TakenPassage, "reading", "slot body"),
    Rows("picks", Pick, "reading", "id prompt work picked_at"),
    Rows("trails", Trail, "reading", "id source sentence page followed_at"),
    Rows("relations", Relation, "reading", "id kind target stated_at"),
    Rows("names", NoteName, "note", "folded current"),
    Rows("texts", Text, "scope", "id slot body version updated_at"),
    Rows("revisions", Revision, "text__scope", "id text body conflicting with_others started_at saved_at"),
    LINKS,
    Rows("outputs", Transcript, "scope", "id slot runs updated_at"),
    ATTACHMENTS,
    THREADS,
    COMMENTS,
)

TICKS = Rows("ticks", Tick, "reader", "work known dismissed")
WEEKS = Rows("weeks", Week, "reader", "monday number seconds finished stopped")
PAIRINGS = Rows("pairings", Pairing, "reader", "kind one other one_name other_name same answered_at")

# For each type of record, the rows whose fields it has itself, and its lists.
RECORDS = {
    "paper": ((PAPER,), OF_A_PAPER),
    "reading": ((SCOPE, READING), OF_A_SCOPE),
    "note": ((SCOPE,), OF_A_SCOPE),
    "reader": ((), (TICKS, WEEKS, PAIRINGS)),
}


def rows_in(record: Mapping[str, Any]) -> Iterator[tuple[Rows, Mapping[str, Any]]]:
    own, lists = RECORDS[record["type"]]
    yield from ((rows, record) for rows in own)
    for rows in lists:
        for row in record.get(rows.name, ()):
            yield rows, row
            if "work" in rows.fields and row.get("work"):
                yield CITED, row["work"]
    for merged in record.get(MERGED, ()) if PAPER in own else ():
        yield PAPER, merged
        yield from ((EXHIBITS, row) for row in merged.get(EXHIBITS.name, ()))


def unknown_fields(record: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Where each stands, and its name."""
    own, lists = RECORDS[record["type"]]
    known = {"type", *(rows.name for rows in lists), *(name for rows in own for name in _keys(rows))}
    known |= set() if own else {"summary_template"}
    yield from ((f"a {record['type']}", name) for name in record if name not in known)
    for rows, row in rows_in(record):
        if row is not record:
            place, known = (MERGED, {*_keys(rows), EXHIBITS.name}) if rows is PAPER else (rows.name, _keys(rows))
            yield from ((f"“{place}”", name) for name in row if name not in known)


def pointers(rows: Rows) -> list["ForeignKey[Any, Any]"]:
    return [field for field in map(rows.model._meta.get_field, rows.fields) if isinstance(field, ForeignKey)]


def _keys(rows: Rows) -> set[str]:
    return {*rows.fields, *rows.further.split()}
