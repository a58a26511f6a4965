"""The Python blocks of a text, each paired with the output that it left."""

import hashlib
from collections import defaultdict, deque
from dataclasses import dataclass

from pydantic import BaseModel

from notes.writing.cells.chart import Picture, draw
from notes.writing.cells.outputs import Output
from notes.writing.markup.blocks import CodeBlock
from notes.writing.markup.scanner import segments

LANGUAGES = ("python", "py", "python3")


class Base(BaseModel):
    """Another text of the same scope, whose cells defined something that a run used."""

    slot: str
    digest: str

    @classmethod
    def of(cls, slot: str, body: str) -> "Base":
        codes = "\0".join(block.code for block in python_blocks(body) if block.code)
        return cls(slot=slot, digest=hashlib.sha256(codes.encode()).hexdigest()[:16])


class Run(BaseModel):
    """A cell as it was. One that never ran has no output, and only holds its place among the others."""

    code: str
    # A digest of the cells above, whose variables it may have used.
    above: str
    output: Output | None = None
    base: Base | None = None


@dataclass(frozen=True)
class Cell:
    code: str
    above: str
    run: Run | None = None

    @property
    def output(self) -> Output | None:
        return self.run.output if self.run else None

    @property
    def pictures(self) -> list[Picture]:
        return [draw(chart) for chart in self.output.charts] if self.output else []

    @property
    def stale(self) -> str:
        """Why the output may no longer hold; empty while it does."""
        if self.run is None or self.run.output is None:
            return ""
        if self.run.code != self.code:
            return "The code has changed since this ran."
        return "The code above has changed since this ran." if self.run.above != self.above else ""


def python_blocks(body: str) -> list[CodeBlock]:
    """Those in a comment are no cells."""
    blocks = (span for span in segments(body) if span.kind == "code" and span.label.lower() in LANGUAGES)
    return [CodeBlock(span.start, span.end, span.content, span.label) for span in blocks]


def as_cells(codes: list[str], runs: list[Run]) -> list[Cell]:
    above = hashlib.sha256()
    cells = []
    for code, run in zip(codes, _pair(codes, runs), strict=True):
        cells.append(Cell(code, above.hexdigest()[:16], run))
        above.update(f"{code}\0".encode())
    return cells


def cells_in(body: str, runs: list[Run]) -> list[tuple[CodeBlock, Cell]]:
    blocks = python_blocks(body)
    return list(zip(blocks, as_cells([block.code for block in blocks], runs), strict=True))


def _pair(codes: list[str], runs: list[Run]) -> list[Run | None]:
    """A cell keeps the run of its own code wherever it moves. An edited one keeps the run that stood in its place."""
    by_code: defaultdict[str, deque[int]] = defaultdict(deque)
    for place, run in enumerate(runs):
        by_code[run.code].append(place)
    places = [by_code[code].popleft() if by_code[code] else None for code in codes]
    free = set(range(len(runs))).difference(places)
    following = 0
    paired: list[Run | None] = []
    for own in places:
        found = following if own is None and following in free else own
        if found is not None:
            free.discard(found)
            following = found + 1
        paired.append(None if found is None else runs[found])
    return paired
