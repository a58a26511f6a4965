r"""The usual notation of mhchem's `\ce` and `\pu` as plain maths, for where mhchem is not at hand."""

import re

from notes.writing.markup.numbering import ARGUMENT

_COMMAND = re.compile(r"\\(ce|pu)\s*\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+)\}")
_ARROWS = {"->": "rightarrow", "<-": "leftarrow", "<->": "leftrightarrow", "<-->": "rightleftarrows"}
_ARROWS |= dict.fromkeys(("<=>", "<=>>", "<<=>"), "rightleftharpoons")
_ARROW = re.compile(r"(<-->|<->|<=>>|<<=>|<=>|->|<-)(?:\[([^\[\]]*)\])?(?:\[([^\[\]]*)\])?")
_WORD = re.compile(rf"{_ARROW.pattern}|(?:\$[^$]*\$|\{{[^{{}}]*\}}|(?!->|<-|<=)\S)+|\S")
_SIGNS = {"+": "+", "-": "-", "=": "=", "v": r"\downarrow", "^": r"\uparrow", "*": r"\cdot", ".": r"\cdot"}
_AMOUNT = re.compile(r"([0-9]+)/([0-9]+)|[0-9]+(?:\.[0-9]+)?|[nxyz](?=[A-Z]|$)")
_PIECE = re.compile(
    rf"""\$(?P<maths>[^$]*)\$
    | (?P<script>[_^])(?:{ARGUMENT}|(?P<bare>[0-9]*[-+]|[0-9]+|[A-Za-z]))
    | (?P<charge>[-+])(?=$|[)\]]|\((?:aq|[slg])\))
    | (?P<count>[0-9]+) | \{{(?P<words>[^{{}}]*)\}} | (?P<letters>[A-Za-z]+) | (?P<other>\\[A-Za-z]+|.)""",
    re.VERBOSE,
)
_BONDS = {"-": "{-}", "=": "{=}", "#": r"{\equiv}", "*": r"\cdot ", ".": r"\cdot "} | {it: it for it in "()[],/'"}
_QUANTITY = re.compile(r"\s*([-+]?[0-9][0-9.,]*)?(?:[eE]([-+]?[0-9]+))?\s*([A-Za-z0-9°µμ ./*^{}-]*)")


class _Unusual(Exception):
    pass


def as_plain_maths(tex: str) -> str:
    """A command whose notation is not known here stays as it is."""

    def plain(command: re.Match[str]) -> str:
        try:
            return "{" + (_reaction if command[1] == "ce" else _quantity)(command[2]) + "}"
        except _Unusual:
            return command[0]

    return _COMMAND.sub(plain, tex)


def _reaction(notation: str) -> str:
    written, after_a_term = "", False
    for word in _WORD.finditer(notation):
        if word[1]:
            written += f" {_arrow(*word.groups())} "
        elif word[0] in _SIGNS:
            written += f" {_SIGNS[word[0]]} "
        else:
            written += r"\," * after_a_term + _term(word[0])
        after_a_term = not word[1] and word[0] not in _SIGNS
    return written.strip()


def _arrow(sign: str, above: str | None, below: str | None) -> str:
    name = _ARROWS[sign]
    over, under = _reaction(above or ""), _reaction(below or "")
    if not (over or under):
        return rf"\{name}" if name.startswith("rightleft") else rf"\long{name}"
    if sign in ("->", "<-"):
        return rf"\x{name}{f'[{{{under}}}]' * bool(under)}{{{over}}}"
    return rf"\underset{{{under}}}{{\overset{{{over}}}{{\{name}}}}}"


def _term(word: str) -> str:
    written = ""
    if amount := _AMOUNT.match(word):
        word = word[amount.end() :]
        written = (rf"\tfrac{{{amount[1]}}}{{{amount[2]}}}" if amount[1] else amount[0]) + r"\," * bool(word)
    scripts = ""  # those that the last symbol has
    for piece in _PIECE.finditer(word):
        is_count = piece["count"] and not written.endswith(r"\cdot ")
        sign = piece["script"] or ("^" if piece["charge"] else "_" if is_count else "")
        if not sign:
            written, scripts = written + _symbol(piece), ""
            continue
        value = (piece[3] or piece["bare"] or "") if piece["script"] else piece[0]
        base = "{}" * (not written or sign in scripts)
        written, scripts = written + rf"{base}{sign}{{{_upright(value)}}}", scripts * (not base) + sign
    return written


def _upright(script: str) -> str:
    return script.replace("$", "") if "$" in script else re.sub("[A-Z]+|[a-z]{2,}", r"\\mathrm{\g<0>}", script)


def _symbol(piece: re.Match[str]) -> str:
    if piece["maths"] is not None:
        return f"{{{piece['maths']}}}"
    if piece["words"] is not None:
        return rf"\text{{{piece['words']}}}"
    if piece["letters"]:
        return rf"\mathrm{{{piece[0]}}}"
    if piece["count"] or (piece[0][1:].isalpha() and piece[0] not in (r"\bond", r"\ce")):
        return f"{piece[0]} "
    if piece[0] not in _BONDS:
        raise _Unusual
    return _BONDS[piece[0]]


def _quantity(notation: str) -> str:
    if not (found := _QUANTITY.fullmatch(notation)):
        raise _Unusual
    number = (found[1] or "").replace(",", "{,}") + (rf"\cdot 10^{{{found[2]}}}" if found[2] else "")
    unit = re.sub(r"(?<=[A-Za-z])\^?(-?[0-9]+)", r"^{\1}", found[3].strip())
    unit = re.sub(r"[.*]", r"{\\cdot}", re.sub(" +", r"\\,", unit)).replace("°", r"{}^{\circ}")
    return r"\,".join(filter(None, [number, unit and rf"\mathrm{{{unit}}}"]))
