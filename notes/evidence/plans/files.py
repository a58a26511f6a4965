"""A plan for work that goes on elsewhere: its hyperparameters as YAML, and all of it as a Jupyter notebook."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from notes.evidence.plans.outline import plan_parts, source_of, with_page
from notes.evidence.plans.plan import Plan
from notes.evidence.plans.values import to_yaml, typed
from notes.writing.cells.cells import Cell, cells_in
from notes.writing.cells.queries import runs_of

# In the browser `plot` is built in.
PLOT = """\
def plot(x, y=None, label="", xlabel="", ylabel=""):
    import matplotlib.pyplot as plt

    plt.plot(*([x] if y is None else [x, y]), label=label)
    plt.xlabel(xlabel)
    plt.ylabel(ylabel)
    if label:
        plt.legend()"""


def as_yaml(plan: Plan) -> str:
    """A flat mapping that a training script can load, with each value's source as a comment above it."""
    lines = []
    seen: set[str] = set()
    for row in plan.hyperparameters:
        name = next(each for n in range(1, len(seen) + 2) if (each := _numbered(row.label, n)) not in seen)
        seen.add(name)
        entry = to_yaml({name: typed(row.value)})
        lines.append(f"# {source_of(row)}{' (a risk)' if row.is_risk else ''}\n{entry}")
    return (f"# {plan.worksheet.paper.withdrawal_notice}\n\n" if plan.worksheet.paper.withdrawn else "") + (
        "".join(lines) or "{}\n"
    )


def as_notebook(plan: Plan, title: str, portable: Callable[[str, str], str], closing: Callable[[], str]) -> str:
    """`portable` takes a slot and a stretch of its Markdown, and makes that independent of this server.

    `title` is Markdown, and so is what `closing` gives once all texts have been through.
    """
    from nbformat import v4, writes  # with jsonschema, which a server that only shows pages need not load

    warning = f"\n\n**{plan.worksheet.paper.withdrawal_notice}**" if plan.worksheet.paper.withdrawn else ""
    cells = [v4.new_markdown_cell(f"# Rebuilding “{title}”{warning}")]
    pieces = [*_pieces(plan, portable), closing()]
    if any(isinstance(piece, Cell) and re.search(r"(?<![\w.])plot\(", piece.code) for piece in pieces):
        cells.append(v4.new_code_cell(PLOT))
    for piece in pieces:
        if isinstance(piece, Cell):
            outputs = [v4.new_output(kind, **content) for kind, content in _outputs(piece)]
            cells.append(v4.new_code_cell(piece.code.rstrip("\n"), outputs=outputs))
        elif piece.strip():
            cells.append(v4.new_markdown_cell(piece.strip("\n")))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return str(writes(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})))


def _pieces(plan: Plan, portable: Callable[[str, str], str]) -> Iterator[str | Cell]:
    runs = runs_of(plan.worksheet.scope)
    for part in plan_parts(plan):
        yield f"{'#' * part.level} {part.label}\n\n{with_page(part.before, part.page)}"
        body, position = plan.worksheet.body(part.key), 0
        for block, cell in cells_in(body, runs.get(part.key, [])):
            yield portable(part.key, body[position : block.start])
            yield cell
            yield f"*{cell.stale}*" if cell.stale else ""
            position = block.end
        yield portable(part.key, body[position:])
        yield part.after


def _outputs(cell: Cell) -> Iterator[tuple[str, dict[str, Any]]]:
    for piece in cell.output.pieces if cell.output else ():
        if piece.kind == "result":
            yield "execute_result", {"data": {"text/plain": piece.text}}
        elif piece.kind == "error":
            lines = piece.text.rstrip().splitlines() or [""]
            name, _, value = lines[-1].partition(": ")
            yield "error", {"ename": name, "evalue": value, "traceback": lines}
        else:
            yield "stream", {"name": piece.kind, "text": piece.text}
    if cell.svg:
        yield "display_data", {"data": {"image/svg+xml": cell.svg, "text/plain": "A line chart"}}


def _numbered(name: str, number: int) -> str:
    return name if number == 1 else f"{name}_{number}"
