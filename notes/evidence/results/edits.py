"""Changes to a grid.

The editor sends a JSON merge patch (RFC 7386) on the grid with rows and columns keyed by id. It names only what
changed, so edits from two tabs add up, and sending one twice does no harm.
"""

from typing import Any

from pydantic import ValidationError

from notes.evidence.results.grid import Cell, Column, Grid, Row, from_table
from notes.evidence.tables import model
from notes.evidence.tables.meaning import ColumnKind, Role, column_kind, usual_direction
from notes.evidence.tables.model import TableError, check_size
from notes.evidence.tables.numbers import State
from notes.evidence.tables.parts import part_names
from notes.evidence.tables.swapping import SWAPPED, swapped
from notes.passes.method.spread import SpreadKind

Document = dict[str, Any]
DEEPEST = 5
# What "Which rows are theirs?" sets in a row or a column.
ANSWERS = frozenset({"role", "direction", "guessed_direction"})


def stored(grid: Grid) -> Document:
    """`confirmed` is always written, which tells it from a grid that was stored before the question was asked."""
    return {"columns": [], "rows": [], "confirmed": False} | grid.model_dump(mode="json", exclude_defaults=True)


def keyed(grid: Grid) -> Document:
    """The grid's own settings and the roles are all written, so that undoing a change puts each of them back."""
    document = stored(grid) | grid.model_dump(exclude={"columns", "rows"})
    for row in document["rows"]:
        row.setdefault("role", Role.BASELINE.value)
    return document | {part: {each.pop("id"): each for each in document[part]} for part in ("columns", "rows")}


def patched(grid: Grid, patch: Document) -> Grid:
    """Raises `TableError`. What is typed into a row or column that another tab removed brings it back."""
    try:
        patch = _as_far_as_it_holds(patch, grid)
        document = _merged(keyed(grid), patch)
        columns, rows = document["columns"], document["rows"]
        for changed in (patch.get("rows") or {}).values():
            typed_into = (
                key for key, cell in ((changed or {}).get("cells") or {}).items() if cell and cell.get("text")
            )
            columns |= {key: {"position": 1e6} for key in typed_into if key not in columns}
        check_size(len(rows), len(columns))
        for row in rows.values():
            row["cells"] = {key: cell for key, cell in row.get("cells", {}).items() if key in columns and cell}
        parts = {part: [each | {"id": key} for key, each in document[part].items()] for part in ("columns", "rows")}
        changed_grid = Grid.model_validate(document | parts)
    except ValidationError as error:
        first = error.errors()[0]
        raise TableError(f"The {str(first['loc'][-1]).replace('_', ' ')} can't be saved. {first['msg']}.") from error
    except (AttributeError, KeyError, TypeError) as error:
        raise TableError("That change is not one that the editor makes.") from error
    _follow_names(grid, changed_grid)
    if _brings_other_rows(patch, grid, changed_grid):
        changed_grid.confirmed = False
    changed_grid.columns.sort(key=lambda column: column.position)
    changed_grid.rows.sort(key=lambda row: row.position)
    return changed_grid


def removes(patch: Document) -> bool:
    return any(None in part.values() for name in ("columns", "rows") if isinstance(part := patch.get(name), dict))


def split(grid: Grid, column_id: str) -> Grid:
    """One column for each of the numbers that its cells hold; `MNLI (m/mm)` gives `MNLI (m)` and `MNLI (mm)`."""
    column = next((column for column in grid.columns if column.id == column_id), None)
    count = max((len(row.cell(column).content.parts) for row in grid.rows), default=0) if column else 0
    if column is None or count < 2:
        raise TableError("No cell of this column holds more than one number.")
    check_size(len(grid.rows), len(grid.columns) + count - 1)
    settings = column.model_dump(exclude={"id", "name"})
    parts = [Column(**settings, name=name[: model.MAX_CELL]) for name in part_names(column.name, count)]
    parts[0].id = column.id
    rows = [Row(**row.model_dump()) for row in grid.rows]
    for row in rows:
        if (cell := row.cell(column)).content.state is State.SEVERAL:
            for part, text in zip(parts, cell.content.parts, strict=False):
                row.cells[part.id] = cell.model_copy(update={"text": text, "pick": None})
    columns = [new for old in grid.columns for new in (parts if old is column else [Column(**old.model_dump())])]
    for place, each in enumerate(columns):
        each.position = place
    return Grid(**grid.model_dump(exclude={"columns", "rows"}), columns=columns, rows=rows)


def transposed(grid: Grid, about: str = "") -> Grid:
    """For a table with its methods across the top. Its roles are guessed anew.

    Rows and columns take their ids along, so that `Grid.crossing` still finds what was said about a cell.
    """
    rows = tuple(
        model.Row(row.method, tuple(_as_printed(row.cell(column)) for column in grid.columns), row.section)
        for row in grid.rows
    )
    columns = tuple(model.Column(column.title) for column in grid.columns)
    warnings = tuple(warning for warning in grid.warnings if warning != SWAPPED)
    table = model.Table(grid.method_heading, columns, rows, grid.caption, warnings=warnings)
    turned = from_table(swapped(table, [column.kind for column in grid.columns]), about)
    for column, was_row in zip(turned.columns, grid.rows, strict=True):
        column.id = was_row.id
    methods = [column for column in grid.columns if column.kind is not ColumnKind.DETAIL]
    for row, was_column in zip(turned.rows, methods, strict=True):
        row.id = was_column.id
        row.cells = {each.id: _detached(cell, was_column) for each in grid.rows if (cell := each.cell(was_column)).text}
    return turned


def _detached(cell: Cell, column: Column) -> Cell:
    """With what its column said about its spread."""
    kind = None if column.spread_kind is SpreadKind.UNSTATED else column.spread_kind
    stated = {"spread_kind": cell.spread_kind or kind, "runs": cell.runs or column.runs}
    return cell.model_copy(update=stated | {"joined": False})


def _as_printed(cell: Cell) -> model.Cell:
    return model.Cell(cell.text, bold=cell.bold, underlined=cell.underlined)


def _as_far_as_it_holds(patch: Document, grid: Grid) -> Document:
    """An answer from a window that saw other rows brings no row or column back, and confirms nothing."""
    present = {"rows": {row.id for row in grid.rows}, "columns": {column.id for column in grid.columns}}
    kept = dict(patch)
    for part, ids in present.items():
        if isinstance(changes := patch.get(part), dict):
            kept[part] = {key: change for key, change in changes.items() if key in ids or not _only_answers(change)}
    if patch.get("confirmed") and "rows" in patch and not present["rows"] <= set(patch["rows"]):
        kept.pop("within_groups", None)
        del kept["confirmed"]
    return kept


def _only_answers(change: Any) -> bool:
    return isinstance(change, dict) and bool(change) and set(change) <= ANSWERS


def _brings_other_rows(patch: Document, before: Grid, after: Grid) -> bool:
    """Whether a new row is a baseline only because nobody said otherwise, or other methods were pasted over the old."""
    old = {row.id: row for row in before.rows if not row.is_blank}
    changes = patch.get("rows") or {}
    unasked = [row for row in after.rows if row.id in changes and "role" not in changes[row.id] and not row.is_blank]
    renamed = [row for row in unasked if row.id in old and row.method != old[row.id].method]
    return len(renamed) > 1 or any(row.id not in old and row.role is Role.BASELINE for row in unasked)


def _follow_names(before: Grid, after: Grid) -> None:
    """A column renamed to "FLOPs" becomes a cost, unless the reader has said what it is."""
    old = {column.id: column for column in before.columns}
    for column in after.columns:
        was = old.get(column.id) or Column()
        if was.name and column.name != was.name and usual_direction(column.name):
            column.guessed_direction = None
        if column.name != was.name and not column.direction and column.kind is was.kind is column_kind(was.name, ()):
            column.kind = column_kind(column.name, ())


def _merged(target: Any, patch: Any, depth: int = 0) -> Any:
    if not isinstance(patch, dict) or depth > DEEPEST:
        return patch
    merged = dict(target) if isinstance(target, dict) else {}
    for key, value in patch.items():
        if value is None:
            merged.pop(key, None)
        else:
            merged[key] = _merged(merged.get(key), value, depth + 1)
    return merged
