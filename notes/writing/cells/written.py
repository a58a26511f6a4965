"""A text with its cells' outputs written into it, for whatever is read outside the product."""

import re
from base64 import b64encode
from collections.abc import Callable

from notes.writing.cells.cells import Cell, Run, cells_in


def data_address(svg: str) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"


def fenced(text: str, language: str = "text") -> str:
    """A code block that nothing inside can close."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"


def with_outputs(body: str, runs: list[Run], picture: Callable[[str], str] = data_address) -> str:
    """Markdown with each output under its cell. `picture` takes a chart's SVG, and gives the address to show it by."""
    parts, position = [], 0
    for block, cell in cells_in(body, runs) if runs else ():
        # A cell in a list or quotation keeps its output there too.
        margin = re.sub(r"[^>\s]", " ", body[body.rfind("\n", 0, block.start) + 1 : block.start])
        below = "".join(f"\n\n{shown}" for shown in _blocks(cell, picture))
        parts += [body[position : block.end], below.replace("\n", f"\n{margin}")]
        position = block.end
    return "".join(parts) + body[position:]


def _blocks(cell: Cell, picture: Callable[[str], str]) -> list[str]:
    if cell.output is None:
        return []
    blocks = [fenced(cell.output.text)] if cell.output.text else []
    if svg := cell.svg:
        blocks.append(f"![A line chart]({picture(svg)})")
    return [*blocks, f"*{cell.stale}*"] if blocks and cell.stale else blocks
