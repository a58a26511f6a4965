"""Works out which of a reader's passages a summary lacks, and puts them into its parts."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from django.urls.converters import UUIDConverter

from notes.evidence.critique.blocks import BARE, Kind
from notes.evidence.critique.parts import Part, split_number
from notes.evidence.critique.summary import parse
from notes.evidence.summaries.statements import Words, only, statements, without_rewordings, words_of

# What is past this many characters waits for the next offer, so that thousands of claims cannot burst a text.
MOST_AT_ONCE = 50_000
# A shorter run of words could stand inside another sentence by chance.
TELLING_RUN = 4

_ID = re.compile(UUIDConverter.regex)


@dataclass(frozen=True)
class Noun:
    """What an offer calls a passage. With a `plural`, passages are counted."""

    name: str
    plural: str = ""
    is_many: bool = False


@dataclass(frozen=True)
class Passage:
    """Something that the reader wrote or marked elsewhere, as it would stand in the summary."""

    slot: str
    part: Part
    noun: Noun
    markdown: str
    prose: str = ""  # the answer within the Markdown, to which sentences can be added
    mark: str = ""  # the ID of a place, figure or table, by which a text shows that it has it


@dataclass(frozen=True)
class Addition:
    passage: Passage
    markdown: str
    replaces: str = ""  # the passage's earlier wording, which stands in the summary just as it was put there


class _Text:
    def __init__(self, markdown: str) -> None:
        self.markdown = markdown

    @cached_property
    def ids(self) -> set[str]:
        return set(_ID.findall(self.markdown))

    @cached_property
    def sentences(self) -> set[Words]:
        return {statement.words for statement in statements(self.markdown)}

    @cached_property
    def _run(self) -> str:
        return f" {' '.join(words_of(self.markdown))} "

    def says(self, words: Words) -> bool:
        return f" {' '.join(words)} " in self._run and (len(words) >= TELLING_RUN or words in self.sentences)


def additions(
    passages: Iterable[Passage], body: str = "", taken: Mapping[str, str] | None = None, first: str = ""
) -> list[Addition]:
    """`taken` has each passage as it was when it went into the summary, or was declined.

    For a passage that it lacks, the summary's `first` version tells what the reader has had and removed.
    """
    found: list[Addition] = []
    room, now = MOST_AT_ONCE, _Text(body)
    at_first = now if first == body else _Text(first)
    for passage in passages:
        before = taken.get(passage.slot) if taken else None
        addition = _unless_there(passage, now, at_first) if before is None else _since(before, passage, now)
        if addition:
            found.append(addition)
            if (room := room - len(addition.markdown)) < 0:
                break
    return found


def as_taken(added: Iterable[Addition]) -> dict[str, str]:
    return {each.passage.slot: each.passage.markdown for each in added}


def _unless_there(passage: Passage, now: _Text, at_first: _Text) -> Addition | None:
    if passage.mark in now.ids or passage.mark in at_first.ids:
        return None
    source = passage.prose or passage.markdown
    said = statements(source)
    new = [each for each in said if not now.says(each.words) and not at_first.says(each.words)]
    if passage.prose and new:
        others = at_first.sentences - {each.words for each in said}
        new = without_rewordings(new, [other for other in others if len(other) >= TELLING_RUN])
    if said and not new:
        return None
    return Addition(passage, only(source, new) if passage.prose and new != said else passage.markdown)


def _since(before: str, passage: Passage, now: _Text) -> Addition | None:
    if before == passage.markdown or _as_lines(passage.markdown) in _as_lines(now.markdown):
        return None
    had = _Text(before).sentences
    changed = [each for each in statements(passage.prose) if each.words not in had]
    new = [each for each in changed if not now.says(each.words)]
    if new == changed and _as_lines(now.markdown).count(_as_lines(before)) == 1:
        return Addition(passage, passage.markdown, replaces=before)
    gone = had - _Text(passage.markdown).sentences
    new = without_rewordings(new, gone)
    return Addition(passage, only(passage.prose, new)) if new else None


def _as_lines(text: str) -> str:
    return f"\n{text}\n"


def weave(body: str, added: list[Addition]) -> str:
    """Each addition goes to the end of its part's own text. A part that is missing gets its heading."""
    by_part: dict[Part, list[str]] = {}
    for addition in added:
        if addition.replaces and _as_lines(addition.replaces) in _as_lines(body):
            body = _as_lines(body).replace(_as_lines(addition.replaces), _as_lines(addition.markdown), 1)[1:-1]
        else:
            by_part.setdefault(addition.passage.part, []).append(addition.markdown)
    document, lines = parse(body), body.split("\n")
    headings = [block for block in document.all_blocks if block.kind is Kind.HEADING]
    numbered = any(split_number(heading.text)[0] for heading in document.headings.values()) or not document.headings
    insertions = []
    for order, part in enumerate(Part):
        if part not in by_part:
            continue
        text = "\n\n".join(by_part[part])
        if heading := document.headings.get(part):
            after = (each for each in headings if each.line > heading.line and (each.part or each.level < BARE))
        else:
            after = (document.headings[other] for other in list(Part)[order:] if other in document.headings)
            level = min((each.level for each in document.headings.values() if each.level < BARE - 1), default=2)
            text = f"{'#' * level} {part.heading if numbered else part.title}\n{text}"
        end = next((each.line - 1 for each in after), len(lines))
        insertions.append((end, heading is None, order, text))
    for end, is_section, _, text in sorted(insertions, reverse=True):
        _insert(lines, end, text, is_section=is_section)
    return "\n".join(lines)


def _insert(lines: list[str], end: int, text: str, *, is_section: bool) -> None:
    start = end
    while start and not lines[start - 1].strip():
        start -= 1
    if is_section:  # The blank lines above it stay, as the line to write on in the part before.
        lines[end:end] = [*([""] if start == end > 0 else []), text, ""]
    elif not lines[start - 1].startswith("#"):
        lines[start:end] = ["", text, ""]
    else:  # Quotations, figures and labelled answers do not answer the part's prompt, so it keeps its line.
        is_material = all(paragraph.startswith((">", "![[", "**")) for paragraph in text.split("\n\n"))
        lines[start:end] = [*(["", ""] if is_material and end - start > 1 else []), text, ""]
