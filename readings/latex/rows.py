"""Parts a display into the statements that it numbers."""

import re
from dataclasses import dataclass
from itertools import pairwise

from readings.latex.model import Written
from readings.latex.tokens import Stream, tokens_of, written

ONE_NUMBER = {"equation", "multline", "dmath"}
NUMBER_FOR_EACH_ROW = {"align", "flalign", "alignat", "xalignat", "gather", "eqnarray", "IEEEeqnarray", "empheq"}
NUMBER_FOR_EACH_ROW |= {"subeqnarray", "numcases", "subnumcases"}
DISPLAYS = frozenset({*ONE_NUMBER, *NUMBER_FOR_EACH_ROW, "displaymath", "math"})
WITH_ARGUMENT = {"alignat", "xalignat", "IEEEeqnarray", "empheq"}
UNNUMBERED = re.compile(r"\\(?:nonumber|notag|IEEEnonumber)(?![A-Za-z])")
TAGGED = re.compile(r"\\(?:tag|l?eqno|IEEEyes(?:sub)?number)(?![A-Za-z])")
LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")
GOES_ON = re.compile(r"(?:\s|\\[ ,;!]|\\q?quad)*(?:&|[-+=<>]|\\(?:times|cdot|[lg]eq?|approx)(?![A-Za-z]))")


@dataclass(frozen=True)
class Statement:
    """What one number stands for, or a whole display that has none.

    `source` is the numbered row as written, or all rows if the display has no other number. `row` is that row without
    macros, and `rows` adds the unnumbered ones that belong to it.
    """

    source: str
    row: str
    rows: str
    environment: str
    is_numbered: bool
    labels: tuple[str, ...]


def statements_of(display: Written) -> list[Statement]:
    if display.expanded is None:
        return []
    name = display.environment.rstrip("*")
    source, expanded = (body_of(each, display.environment) for each in (display.source, display.expanded))
    rows = rows_of(expanded) if name in NUMBER_FOR_EACH_ROW else [expanded]
    counts = name == display.environment and name in ONE_NUMBER | NUMBER_FOR_EACH_ROW
    numbered = [at for at, row in enumerate(rows) if TAGGED.search(row) or (counts and not UNNUMBERED.search(row))]
    numbered = [at for at in numbered if rows[at].strip()]
    if len(numbered) <= 1:
        return [_statement(source, rows[numbered[0]] if numbered else expanded, expanded, name, bool(numbered))]
    as_written = rows_of(source)
    if len(as_written) != len(rows):  # a macro holds the end of a row
        as_written = rows
    starts = [0, *(_first_row(rows, before, at) for before, at in pairwise(numbered)), len(rows)]
    return [
        _statement(as_written[at], rows[at], r" \\ ".join(rows[start:end]), name, True)
        for at, start, end in zip(numbered, starts, starts[1:], strict=False)
    ]


def _first_row(rows: list[str], before: int, at: int) -> int:
    """Unnumbered rows lead up to the next number, unless they only go on from the last and the next begins anew."""
    if GOES_ON.match(rows[at]):
        return next((row for row in range(before + 1, at) if not GOES_ON.match(rows[row])), before + 1)
    return next(row for row in range(before + 1, at + 1) if not GOES_ON.match(rows[row]))


def _statement(source: str, row: str, rows: str, environment: str, is_numbered: bool) -> Statement:
    labels = tuple(LABEL.findall(rows))
    return Statement(" ".join(LABEL.sub("", source).split()), row, rows, environment, is_numbered, labels)


def body_of(tex: str, environment: str) -> str:
    """Without the environment's own arguments, such as its count of columns."""
    name = environment.rstrip("*")
    if name not in WITH_ARGUMENT and name != "dmath":
        return tex
    stream = Stream(tokens_of(tex))
    stream.option()
    if name != "dmath":
        stream.argument()
    return written(reversed(stream.stack))


def rows_of(tex: str) -> list[str]:
    """Prose between two rows is left out."""
    return [written(row) for row in split_at(tokens_of(tex), "\\\\")]


def split_at(tokens: list[str], separator: str) -> list[list[str]]:
    """Only a separator outside all groups and environments counts."""
    stream, parts, depth = Stream(tokens), [list[str]()], 0
    while stream:
        token = stream.pop()
        depth += (token in ("{", r"\begin")) - (token in ("}", r"\end"))
        if token in (r"\intertext", r"\shortintertext", r"\noalign"):
            stream.argument()
            if separator == "\\\\" and not depth and written(parts[-1]).strip():
                parts.append([])
        elif token != separator or depth > 0:
            parts[-1].append(token)
        else:
            parts.append([])
            if separator == "\\\\":
                stream.take("*")
                drop_length(stream)
    return parts


def drop_length(stream: Stream) -> None:
    """The space that is asked for after a row. Any other bracket begins the next row."""
    if (option := stream.option()) is not None and not re.fullmatch(
        r"[-+\d.,\s]*(?:[a-z]{2}|\\\w{3,})\s*", "".join(option)
    ):
        stream.push(["[", *option, "]"])
