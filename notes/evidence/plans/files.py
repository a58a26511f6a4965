"""A plan for work that goes on elsewhere: its hyperparameters as YAML, and all of it as a Jupyter notebook."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from notes.evidence.plans.earlier import Earlier, Groundwork
from notes.evidence.plans.outline import plan_parts, source_of, with_page
from notes.evidence.plans.plan import Plan
from notes.evidence.plans.values import to_yaml, typed
from notes.passes.highlights.places import as_plain_markdown
from notes.writing.cells.cells import Cell, cells_in
from notes.writing.cells.queries import runs_of
from notes.writing.markup.blocks import with_fence_closed
from notes.writing.texts import excerpts
from readings.teams.access import Viewer

# In the browser these are built in.
DRAWING = re.compile(r"(?<![\w.])(?:plot|scatter|hist|imshow|figure)\(")
DRAWING_WITH_MATPLOTLIB = """\
import re

import matplotlib.pyplot as plt
from matplotlib.pyplot import figure


def _drawing(name, *not_beside):
    def draw(*data, title="", xlabel="", ylabel="", **options):
        if any(getattr(plt.gca(), marks) for marks in ("images", *not_beside)):
            figure()
        drawn = getattr(plt, name)(*data, **options)
        plt.gca().set(**{key: words for key, words in dict(title=title, xlabel=xlabel, ylabel=ylabel).items() if words})
        if options.get("label"):
            plt.legend()
        if name in ("imshow", "scatter") and getattr(drawn.get_array(), "ndim", 0) in (1, 2):
            plt.colorbar()
        return drawn

    return draw


def plot(x, y=None, *words, **options):
    style = words[:1] if words and re.fullmatch(r"[bgrcmykw]?(o|[-:.+*^]+|[osx][-:.]+|[-:.]+[osx])", words[0]) else ()
    labels = dict(zip(("label", "xlabel", "ylabel"), words[len(style) :]))
    _drawing("plot")(x, *([] if y is None else [y]), *style, **labels, **options)


scatter = _drawing("scatter", "patches")
hist = _drawing("hist", "lines", "collections")
imshow = _drawing("imshow", "lines", "collections", "patches")"""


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
    if any(isinstance(piece, Cell) and DRAWING.search(piece.code) for piece in pieces):
        cells.append(v4.new_code_cell(DRAWING_WITH_MATPLOTLIB))
    for piece in pieces:
        if isinstance(piece, Cell):
            outputs = [v4.new_output(kind, **content) for kind, content in _outputs(piece)]
            cells.append(v4.new_code_cell(piece.code.rstrip("\n"), outputs=outputs))
        elif piece.strip():
            cells.append(v4.new_markdown_cell(piece.strip("\n")))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return str(writes(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})))


def _pieces(plan: Plan, portable: Callable[[str, str], str]) -> Iterator[str | Cell]:
    runs = runs_of(plan.worksheet)
    earlier = Earlier(plan.worksheet, most=plan.reading.highlights.count())
    laid = {step.slot: groundwork for step, groundwork in earlier.by_step if groundwork}
    for part in plan_parts(plan, also=laid):
        yield f"{'#' * part.level} {part.label}\n\n{with_page(part.before, part.page)}"
        if part.key in laid:
            yield "\n\n".join(_groundwork(laid[part.key], plan.worksheet.viewer, portable))
        body, position = plan.worksheet.body(part.key), 0
        for block, cell in cells_in(body, runs.get(part.key, [])):
            yield portable(part.key, body[position : block.start])
            yield cell
            yield f"*{cell.stale}*" if cell.stale else ""
            position = block.end
        yield portable(part.key, body[position:])
        yield part.after


def _groundwork(groundwork: Groundwork, viewer: Viewer, portable: Callable[[str, str], str]) -> Iterator[str]:
    for answer in groundwork.answers:
        yield f"**{answer.prompt.label}.** {answer.choice}".strip()
        if answer.body:
            yield portable(answer.prompt.slot, with_fence_closed(answer.body))
    if groundwork.passages:
        yield f"**{groundwork.heading}.**"
        said = zip(
            excerpts.in_words(viewer, [each.line for each in groundwork.passages]), groundwork.passages, strict=True
        )
        yield "\n".join(
            f"- {with_page(each.markdown if each.typeset else as_plain_markdown(words), each.page)}"
            for words, each in said
        )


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
    for picture in cell.pictures:
        yield "display_data", {"data": {"image/svg+xml": picture.svg, "text/plain": picture.name}}


def _numbered(name: str, number: int) -> str:
    return name if number == 1 else f"{name}_{number}"
