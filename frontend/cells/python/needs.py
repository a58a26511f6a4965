"""Which of the cells above a cell must have run before it, judged by the names that they share."""

import ast
import keyword
import re
from dataclasses import dataclass
from functools import lru_cache

# With one of these, code can reach a variable without naming it.
UNNAMED_ACCESS = frozenset({"*", "eval", "exec", "globals", "locals", "vars"})
NEW_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda, ast.comprehension)


@dataclass(frozen=True)
class Names:
    mentioned: frozenset[str]
    # Variables that the cell assigns, and those of which it assigns an item or an attribute.
    assigned: frozenset[str]
    altered: frozenset[str]
    # Those that it reads without having set them itself.
    expected: frozenset[str]


@lru_cache(maxsize=256)
def names_in(code: str) -> Names:
    try:
        tree = ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        words = frozenset(word for word in re.findall(r"[^\W\d]\w*", code) if not keyword.iskeyword(word))
        defined = re.findall(r"\b(?:def|class|import|as)\s+(\w+)|^([\w, ]+)=(?!=)", code, re.MULTILINE)
        return Names(words, words & set(re.findall(r"\w+", " ".join(map("".join, defined)))), frozenset(), words)
    nodes = list(ast.walk(tree))
    assigned = _assigned(tree) | {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    parts = (node for node in nodes if isinstance(node, ast.Attribute | ast.Subscript))
    altered = {_root(node) for node in parts if not isinstance(node.ctx, ast.Load)}
    mentioned = {node.id for node in nodes if isinstance(node, ast.Name)}
    return Names(frozenset(mentioned | assigned), frozenset(assigned), frozenset(altered), _expected(tree))


def needed_by(target: int, codes: list[str]) -> list[int]:
    """In order. A cell that only reads a shared variable counts too, since a call can change what it is given."""
    cells = [names_in(code) for code in codes[: target + 1]]
    if any(cell.mentioned & UNNAMED_ACCESS for cell in cells):
        return list(range(target))
    variables = frozenset().union(*(cell.assigned for cell in cells))
    wanted = set(cells[target].mentioned & variables)
    others = set(range(target))
    while sharing := {index for index in others if cells[index].mentioned & wanted}:
        others -= sharing
        wanted.update(*(cells[index].mentioned & variables for index in sharing))
    return [index for index in range(target) if index not in others]


def depend_on(failed: str, later: list[str]) -> bool:
    """Whether the later cells use what the failed one was to set."""
    names = names_in(failed)
    lacking = names.assigned | names.altered
    return "*" in lacking or bool(expected_by(later) & lacking)


def expected_by(codes: list[str]) -> set[str]:
    """What these cells read before any of them has set it."""
    expected: set[str] = set()
    for names in map(names_in, reversed(codes)):
        expected = (expected - names.assigned) | names.expected
    return expected


def _expected(tree: ast.Module) -> frozenset[str]:
    expected: set[str] = set()
    for statement in reversed(tree.body):
        nodes = list(ast.walk(statement))
        names = [node for node in nodes if isinstance(node, ast.Name)]
        own = {node.arg for node in nodes if isinstance(node, ast.arg)}
        own |= {name.id for name in names if not isinstance(name.ctx, ast.Load)}
        if isinstance(statement, ast.Assign | ast.AnnAssign):
            own -= _assigned(statement)
        increased = {_root(statement.target)} if isinstance(statement, ast.AugAssign) else set()
        read = {name.id for name in names if isinstance(name.ctx, ast.Load)} - own
        expected = (expected - _assigned(statement)) | read | increased
    return frozenset(expected)


def _assigned(tree: ast.AST) -> set[str]:
    found, waiting = set(), [tree]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            found.add(node.id)
        elif isinstance(node, ast.alias):
            found.add(node.asname or node.name.partition(".")[0])
        elif isinstance(name := getattr(node, "name", None), str):
            found.add(name)
        if not isinstance(node, NEW_SCOPES):
            waiting += ast.iter_child_nodes(node)
    return found


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
