"""Compares Markdown sentence by sentence, to tell what a writer added from what they only reworded."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from notes.writing.markup.blocks import LIST_MARK
from notes.writing.markup.scanner import segments

# Two sentences with this share of their words in common are taken for one, reworded.
ALIKE = 0.5
# Limits that keep the time for a huge answer in proportion to its length.
MOST_COMPARISONS = 20_000
LONGEST_BRACKET = 2_000

_TABLE_OR_LINE = re.compile(r"(?:^\|.*\n?)+|^.+", re.M)
_LINE_MARKS = re.compile(rf"[ \t>]*(?:(?:{LIST_MARK}) +(?:\[[ xX]\] +)?)?")
_SENTENCE_END = re.compile(r"(?<!\b\w)(?<!\bal)(?<!\b[Ee]q)(?<!\b[Ff]ig)(?<!\bvs)(?<!\bcf)[.!?][*_\"”’')\]]{0,4} +")
_WORD = re.compile(r"[^\W_]+")

Words = tuple[str, ...]


@dataclass(frozen=True)
class Statement:
    """A sentence, or something that cannot be cut, such as a table. `line` is where its line's marks begin."""

    line: int
    start: int
    end: int
    words: Words


def statements(markdown: str) -> list[Statement]:
    # Formulas, code and links keep their length, and lose every sign at which a text could be cut.
    plain = "".join(
        span.content if span.kind == "prose" else re.sub(r"(?s).(?!\Z)|[^\n]", "x", markdown[span.start : span.end])
        for span in segments(markdown)
    )
    spans = ((line.start(), *span) for line in _TABLE_OR_LINE.finditer(plain) for span in _sentences(line))
    found = (Statement(line, start, end, words_of(markdown[start:end])) for line, start, end in spans)
    return [statement for statement in found if statement.words]


def words_of(text: str) -> Words:
    return tuple(_WORD.findall(text.casefold()))


def without_rewordings(new: list[Statement], others: Collection[Words]) -> list[Statement]:
    """Those that are none of `others` in other words. One that was only half typed counts as the same, too."""
    if len(new) * len(others) > MOST_COMPARISONS:
        return new
    return [each for each in new if not any(_are_alike(each.words, other) for other in others)]


def _are_alike(words: Words, other: Words) -> bool:
    shared, either = set(words) & set(other), set(words) | set(other)
    return len(shared) >= ALIKE * len(either) or " ".join(words).startswith(" ".join(other))


def only(markdown: str, wanted: list[Statement]) -> str:
    """The wanted statements as Markdown. One from a list stays an item."""
    result, previous = "", None
    for statement in wanted:
        if previous and previous.line == statement.line:
            result += " "
        else:
            in_one_block = previous and "\n\n" not in markdown[previous.end - 1 : statement.line]
            result += ("\n" if in_one_block else "\n\n") + markdown[
                statement.line : _after_marks(markdown, statement.line)
            ].lstrip()
        result += markdown[statement.start : statement.end].strip()
        previous = statement
    return result.strip()


def _after_marks(text: str, line: int) -> int:
    marks = _LINE_MARKS.match(text, line)
    return marks.end() if marks else line


def _sentences(line: re.Match[str]) -> Iterator[tuple[int, int]]:
    text, start = line.string, _after_marks(line.string, line.start())
    if not line[0].startswith("|"):
        for end in _SENTENCE_END.finditer(text, start, line.end()):
            if end.end() - start > LONGEST_BRACKET or _is_closed(text[start : end.end()]):
                yield start, end.end()
                start = end.end()
    yield start, line.end()


def _is_closed(text: str) -> bool:
    """Whether every emphasis, bracket and quotation that opens here also ends here."""
    paired = all(text.count(pair[0]) <= text.count(pair[1]) for pair in ("()", "[]", "“”"))
    return paired and text.count("**") % 2 == text.count("*") % 2 == 0
