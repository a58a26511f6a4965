"""What the API takes and gives. An unknown value is null."""

from datetime import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from ninja import Field, Schema
from pydantic import BeforeValidator, ConfigDict

from notes.passes.method.prompts import PROMPTS
from notes.writing.markup import MAX_CHARACTERS, lines
from readings.teams.models import Membership

Goal = Literal["know", "use", "build"]
Maybe = Annotated[str | None, BeforeValidator(lambda value: value or None)]
Version = Annotated[int, Field(ge=0, description="The version that this change started from; 0 for a new text.")]
Body = Annotated[str, Field(max_length=MAX_CHARACTERS, description="Markdown.")]


class Given(Schema):
    model_config = ConfigDict(extra="forbid")


class Error(Schema):
    code: str
    message: str
    details: Any = None


class Failure(Schema):
    error: Error


class LibraryOut(Schema):
    id: UUID = Field(validation_alias="library_id")
    name: str = Field(validation_alias="library.name")
    role: str
    default: bool

    @staticmethod
    def resolve_default(membership: Membership, context: dict[str, Any]) -> bool:
        return bool(membership.library_id == context["request"].token.library_id)


class PaperOut(Schema):
    id: UUID
    library_id: UUID
    title: Maybe
    authors: list[str]
    year: int | None
    venue: Maybe
    abstract: Maybe
    arxiv_id: Maybe
    doi: Maybe
    cite_key: Maybe
    tags: list[str]
    has_pdf: bool
    state: str = Field(description="finding, downloading, extracting, ready or failed")
    problem: Maybe

    @staticmethod
    def resolve_tags(paper: Any) -> list[str]:
        return sorted(tag.name for tag in paper.tags.all())

    @staticmethod
    def resolve_has_pdf(paper: Any) -> bool:
        return paper.file_id is not None


class PapersIn(Given):
    items: list[str] = Field(min_length=1, max_length=500, description="arXiv IDs, links or DOIs.")
    goal: Goal = "know"
    tags: list[str] = []
    why: str = ""


class RefusalOut(Schema):
    text: str
    reason: str


class AddedOut(Schema):
    papers: list[PaperOut]
    refused: list[RefusalOut]


class TextOut(Schema):
    slot: str
    body: str
    version: int


class TextIn(Given):
    body: Body
    version: Version


class ReadingOut(Schema):
    id: UUID = Field(validation_alias="pk")
    paper_id: UUID
    reader: str = Field(validation_alias="reader.username")
    shared: bool = Field(validation_alias="scope.shared")
    goal: Goal
    stage: str
    passes_done: int
    decision: Maybe
    cite: Maybe
    verdict: Maybe
    sentence: Maybe

    @staticmethod
    def resolve_sentence(reading: Any) -> str:
        return lines.in_words(reading.sentence, lambda link: link.name or link.identity, tex=True)


class WholeReadingOut(ReadingOut):
    choices: dict[str, str]
    texts: list[TextOut] = Field(validation_alias="scope.texts")

    @staticmethod
    def resolve_choices(reading: Any) -> dict[str, str]:
        return dict(reading.answers.values_list("prompt", "choice"))


class ReadingIn(Given):
    paper_id: UUID
    goal: Goal = "know"


class Decision(Given):
    number: Literal[1, 2, 3]
    decision: str = Field(description="As go_on, enough or set_aside.")


class ReadingChange(Given):
    goal: Goal | None = None
    shared: bool | None = None
    cite: Literal["must", "maybe", "no", ""] | None = None
    verdict: Literal["yes", "in_part", "no", ""] | None = None
    choices: dict[str, str] = Field(
        {}, description=f"By prompt: {', '.join(key for key, prompt in PROMPTS.items() if prompt.choices)}."
    )
    finish_pass: Decision | None = None


class NoteOut(Schema):
    id: UUID
    library_id: UUID
    title: str
    author: str = Field(validation_alias="author.username")
    shared: bool
    team_editable: bool
    created_at: datetime


class WholeNoteOut(NoteOut):
    texts: list[TextOut]


class NoteIn(Given):
    title: str
    body: Body = ""


class NoteChange(Given):
    title: str | None = None
    shared: bool | None = None


class NodeOut(Schema):
    id: str
    kind: Literal["paper", "note", "ghost"]
    title: str
    year: int | None
    cited: int
    passes: int


class EdgeOut(Schema):
    source: str
    target: str
    kind: Literal["cites", "links", "relation"]
    label: str


class GraphOut(Schema):
    nodes: list[NodeOut]
    edges: list[EdgeOut]
    shown: int
    total: int
