"""The cells of a LaTeX table, or of some rows cut from one."""

import re

from notes.evidence.tables.emphasis import styled_cell
from notes.evidence.tables.model import (
    MAX_CHARACTERS,
    MAX_COLUMNS,
    Cell,
    Grid,
    TableError,
    check_size,
    check_source,
    in_blocks,
)
from notes.evidence.tables.plain import GROUP, OPTION, latex_text

ENVIRONMENTS = r"(?:tabular[xy*]?|longtable|tabu|tblr|NiceTabular[X*]?|array)"
BEGIN = re.compile(rf"\\begin\{{{ENVIRONMENTS}\}}(?:\s*(?:\[[tbc]\]|{GROUP}))?")
WIDTH_FIRST = re.compile(r"\\begin\{(?:tabular[xy*]|NiceTabular[X*])\}")
COLUMN_TYPES = re.compile(rf"\s*(?:{OPTION})?\s*{GROUP}")
STRUCTURE = re.compile(
    r"\\(?:begin|end)(?![a-zA-Z])|\\tabularnewline|\\\\\*?(?:\[\s*-?[\d.][^\[\]]{0,30}\])?|\\.|[{}&]"
)
FULL_RULE = re.compile(
    rf"\\(?:(?:top|mid|bottom)rule(?:{OPTION})?|hline|shline|hdashline|Xhline{GROUP}|specialrule(?:{GROUP}){{3}})"
)
OTHER_RULE = re.compile(
    rf"\\(?:cmidrule|cline|cdashline|hhline|noalign|arrayrulecolor|rowcolor|caption)\s*(?:{OPTION})?(?:\([^()]*\))?\s*{GROUP}"
    rf"|\\addlinespace(?:{OPTION})?|\\end(?:first)?head|\\end(?:last)?foot"
)
MULTICOLUMN = re.compile(r"\\multicolumn\s*\{\s*(\d{1,6})\s*\}")
MULTIROW = re.compile(
    rf"\\multirow\s*(?:{OPTION})?\{{\s*(-?\d{{1,6}})[\d.]*\s*\}}(?:{OPTION})?\s*(?:{GROUP}|[*=])(?:{OPTION})?"
)
DEFINITION = re.compile(rf"\\(?:(?:re)?newcommand\*?|def)\s*\{{?\\([a-zA-Z]+)\}}?\s*(?:\[(\d)\])?\s*({GROUP})")


def is_latex(text: str) -> bool:
    return bool(BEGIN.search(text) or re.search(r"^[^&\n]*&.*\\\\", text, re.MULTILINE))


def read_latex(text: str) -> Grid:
    source = _expand_macros(re.sub(r"(\\.)|%.*\n?", lambda found: found[1] or "", text))
    rows, end = _split(source, _body_start(source))
    grid = Grid([], has_spans=True)
    if caption := re.search(rf"\\caption\*?(?:{OPTION})?\s*({GROUP})", source):
        grid.caption = latex_text(caption[1][:1000])
    if BEGIN.search(source, end):
        grid.warnings.append("There is more than one table here, and only the first was read.")
    check_source(rows)
    kept: list[list[str]] = []
    rules: set[int] = set()
    for row in rows:
        if kept and FULL_RULE.search(row[0]):
            rules.add(len(kept))
        row[0] = OTHER_RULE.sub("", FULL_RULE.sub("", row[0]))
        if any(cell.strip() for cell in row):
            kept.append(row)
    grid.rows, grid.rule_after = in_blocks(_spread_out(kept), rules), min(rules, default=None)
    return grid


def _expand_macros(source: str) -> str:
    """Macros whose definitions were pasted along, each in one round."""
    macros = {name: (int(count or 0), body[1:-1]) for name, count, body in DEFINITION.findall(source)}
    room = MAX_CHARACTERS

    def expand(use: re.Match[str]) -> str:
        nonlocal room
        if use[1] not in macros:
            return use[0]
        count, body = macros[use[1]]
        groups = re.findall(GROUP, use[2])
        arguments = {f"#{place}": group[1:-1] for place, group in enumerate(groups[:count], 1)}
        room -= len(body) + body.count("#") * len(use[2])
        if room < 0:
            raise TableError(
                f"With its macros written out the table passes the limit of {MAX_CHARACTERS:,} characters."
            )
        return re.sub(r"#\d", lambda mark: arguments.get(mark[0], ""), body) + "".join(groups[count:])

    if not macros:
        return source
    return re.sub(rf"\\({'|'.join(macros)})(?![a-zA-Z])((?:{GROUP})*)", expand, DEFINITION.sub("", source))


def _body_start(source: str) -> int:
    begin = BEGIN.search(source)
    if not begin:
        return 0
    has_types = begin[0].endswith("}") and not WIDTH_FIRST.match(begin[0])
    types = None if has_types else COLUMN_TYPES.match(source, begin.end())
    return types.end() if types else begin.end()


def _split(source: str, start: int) -> tuple[list[list[str]], int]:
    """Rows and cells, parted only outside braces and inner environments; and where the table ends."""
    rows: list[list[str]] = [[]]
    depth, end = 0, len(source)
    for token in STRUCTURE.finditer(source, start):
        if token[0] in ("{", r"\begin"):
            depth += 1
        elif token[0] == r"\end" and not depth:
            end = token.start()
            break
        elif token[0] in ("}", r"\end"):
            depth -= 1
            if depth < 0 or (token[0] == r"\end" and source.find(r"\begin", start, token.start()) < 0):
                depth = -1
                break
        elif not depth and (token[0] == "&" or token[0].startswith(("\\\\", r"\tabularnewline"))):
            rows[-1].append(source[start : token.start()])
            start = token.end()
            if token[0] != "&":
                rows.append([])
    if depth:
        raise TableError(f"The braces don't match in row {len(rows)}, near “{' '.join(source[start:].split())[:40]}”.")
    rows[-1].append(source[start:end])
    return rows, end


def _spread_out(rows: list[list[str]]) -> list[list[Cell]]:
    grid: list[list[Cell]] = []
    tall: list[tuple[int, int, int, int]] = []
    for top, row in enumerate(rows):
        cells: list[Cell] = []
        for source in row:
            wide, high = MULTICOLUMN.search(source), MULTIROW.search(source)
            width = max(int(wide[1]), 1) if wide else 1
            if len(cells) + width > 2 * MAX_COLUMNS:
                check_size(0, len(cells) + width)
            if high:
                tall.append((top, len(cells), int(high[1]), width))
            cells += [styled_cell(MULTIROW.sub("", source), latex_text)] + [Cell(joined=True)] * (width - 1)
        grid.append(cells)
    for top, left, height, width in tall:
        step = 1 if height > 0 else -1
        for other in range(top + step, max(min(top + height, len(grid)), -1), step):
            covered = grid[other][left : left + width]
            if len(covered) < width or any(cell.text for cell in covered):
                break
            grid[other][left : left + width] = grid[top][left : left + width]
    return grid
