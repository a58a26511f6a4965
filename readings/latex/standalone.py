"""Makes a paper's formula, with its macros expanded, one that KaTeX typesets and that compiles in any document."""

import re
from functools import lru_cache

from readings.latex.macros import EndlessMacro, Macros
from readings.latex.rows import body_of, drop_length, rows_of, split_at
from readings.latex.stand_ins import stand_ins
from readings.latex.tokens import Stream, tokens_of, written

ENVIRONMENTS = {"split": "aligned", "multlined": "gathered", "lgathered": "gathered", "dcases": "cases"}
ENVIRONMENTS |= {"tabular": "array", "psmallmatrix": "pmatrix", "bsmallmatrix": "bmatrix", "alignedat": "aligned"}
ENVIRONMENTS |= {"IEEEeqnarraybox": "aligned", "bNiceMatrix": "bmatrix", "pNiceMatrix": "pmatrix"}
SIZES = {"small", "footnotesize", "scriptsize", "normalsize", "tiny", "large", "medsize", "subequations"}
THREE_COLUMNS = {"eqnarray", "IEEEeqnarray", "subeqnarray"}
TEXT = {r"\text", r"\textrm", r"\textbf", r"\textit", r"\textsf", r"\texttt", r"\textnormal"}
LENGTH = r"\s*=?\s*-?[\d.]+\s*(?:pt|em|ex|mu|mm|cm|in)\b"
SETTING = re.compile(rf"\\(?:(?:thick|med|thin)muskip|arraycolsep|jot|vskip){LENGTH}|\\l?eqno(?![A-Za-z]).*", re.DOTALL)
SKIP = re.compile(rf"\\(?:hskip|kern|mkern|mskip){LENGTH}")
EDGE = r"(?:\s|~|\\[ ,;:!]|\\q?quad(?![A-Za-z]))+"


@lru_cache(maxsize=4096)
def standalone(tex: str, packages: frozenset[str] = frozenset(), environment: str = "") -> str:
    """`environment` is the one whose body this is. Numbers, labels, colours and sizes are left out."""
    return of_rows(body_of(tex, environment), packages, environment)


def of_rows(tex: str, packages: frozenset[str], environment: str) -> str:
    tex = SKIP.sub(lambda skip: "" if "-" in skip[0] else r"\,", SETTING.sub("", tex))
    try:
        tex = Macros(dict(stand_ins(physics="physics" in packages).known)).expand(tex)
        tex = written(_in_maths(tokens_of(tex)))
    except (EndlessMacro, RecursionError):
        return ""
    rows = [cells for row in rows_of(tex) if any(cells := [_trimmed(cell) for cell in split_at(tokens_of(row), "&")])]
    if len(rows) <= 1:
        return " ".join(r" \quad ".join(filter(None, _joined_pairs(cells, environment))) for cells in rows)
    if environment.rstrip("*") in THREE_COLUMNS:
        rows = [[cells[0], " ".join(cells[1:])] for cells in rows]
    name = "aligned" if any(cells[1:] for cells in rows) else "gathered"
    body = r" \\ ".join(re.sub(r"^\[", "{}[", " & ".join(cells).strip()) for cells in rows)
    return rf"\begin{{{name}}} {body} \end{{{name}}}"


def _joined_pairs(cells: list[str], environment: str) -> list[str]:
    """In one row alone, an alignment point means nothing, but the gap between two equations does."""
    step = len(cells) if environment.rstrip("*") in THREE_COLUMNS else 2
    return [" ".join(filter(None, cells[at : at + step])) for at in range(0, len(cells), step)]


def _trimmed(tokens: list[str]) -> str:
    while tokens and re.fullmatch(EDGE, tokens[-1]):
        tokens.pop()
    return " ".join(written(r"\ " if token[0] == "\\" and token[1:].isspace() else token for token in tokens).split())


def _in_maths(tokens: list[str]) -> list[str]:
    stream, done = Stream(tokens), list[str]()
    while stream:
        token = stream.pop()
        if token in (r"\begin", r"\end"):
            done += _environment(token, stream)
        elif token in TEXT:
            done += _text(token, stream.argument())
        elif token == "\\\\":
            stream.take("*")
            drop_length(stream)
            done += [token, " ", *"{}" * (stream.peek() == "[")]
        elif token in ("^", "_") and re.fullmatch(r"\\(?:max|min|inf|sup|operatorname|boldsymbol)", stream.peek()):
            name = stream.word()
            done += [
                token,
                "{",
                name,
                *(["{", *_in_maths(stream.argument()), "}"] if len(name) > len(r"\max") else []),
                "}",
            ]
        elif token != "$":  # of a macro that was written for prose
            done.append(token)
    return done


def _text(command: str, tokens: list[str]) -> list[str]:
    """A box that holds nothing but maths, as one that scales a formula does, gives way to that maths."""
    parts: list[list[str]] = []
    for at, part in enumerate(split_at(_unwrapped(tokens), "$")):
        parts.append(["$", *_in_maths(part), "$"] if at % 2 else part)
    if len(parts) == 3 and not written(parts[0] + parts[2]).strip() and command == r"\text":
        return [token for token in parts[1][1:-1] if token != r"\displaystyle"]
    return [command, "{", *(token for part in parts for token in part), "}"]


def _unwrapped(tokens: list[str]) -> list[str]:
    stream = Stream(tokens)
    if stream.peek() != "{":
        return tokens
    inner = stream.argument()
    return tokens if stream.peek() else _unwrapped(inner)


def _environment(token: str, stream: Stream) -> list[str]:
    written_name = stream.word().rstrip("*")
    if written_name in SIZES:
        return []
    name = ENVIRONMENTS.get(written_name, written_name)
    tokens = [token, "{", name, "}"]
    if token == r"\end":
        return tokens
    # Where the rows stand, or how far apart.
    if (option := stream.option()) is not None and not re.fullmatch(r"[tbclr]|\d*\.\d+", "".join(option)):
        stream.push(["{", "}", "[", *option, "]"])
    if written_name in ("alignedat", "IEEEeqnarraybox"):
        stream.argument()
    return [*tokens, "{", _columns(stream.argument()), "}"] if name == "array" else tokens


def _columns(tokens: list[str]) -> str:
    stream, columns = Stream(tokens), ""
    while stream.peek() and stream.peek() != "}":
        kind = stream.word()
        if kind == "*":
            count = stream.word()
            columns += _columns(stream.argument()) * (int(count) if re.fullmatch("[0-9]{1,2}", count) else 1)
        elif kind in ("@", "!", ">", "<", "p", "m", "b"):
            stream.argument()
            columns += "l" * kind.isalpha()
        else:
            columns += kind if kind in ("l", "c", "r", "|") else "c" * kind.isalpha()
    return columns or "c"
