"""The symbols that a formula introduces by itself: by their type, or as arguments of the function that it defines."""

import re

from notes.evidence.critique.tex import GROUP, Symbol, usage

_LAYOUT = re.compile(r"\\(?:left|right|[bB]igg?[lr]?)(?![A-Za-z])|\\[ ,;:!]|[&~]")
_BREAK = re.compile(
    rf"\\\\|\\(?:q?quad|forall)(?![A-Za-z])|\\(?:begin|end|tag\*?){GROUP}"
    r"|\\text\{\s*(?:and|where|with|for(?: all)?)\s*\}"
)
_SCRIPTS = rf"(?:\s*[_^]\s*(?:{GROUP}|\\[A-Za-z]+(?:{GROUP})?|[^\s\\])|')*+"
_STYLE = r"\\(?:math[a-z]+|bm|boldsymbol|(?:wide)?(?:hat|tilde)|bar|vec)"
_SYMBOL = rf"(?:(?:{_STYLE}\s*){{0,3}}(?:{GROUP}|\\[A-Za-z]++|[^\W\d_]){_SCRIPTS})"
_SYMBOLS = rf"\s*+{_SYMBOL}(?:\s*(?:[,;|]|\\mid)\s*{_SYMBOL}){{0,20}}+\s*+"
_STANDARD_SET = (
    r"\\(?:mathbbm?|mathds|Bbb|[RNZ]|[Rr]eals|Complex|Delta)(?![A-Za-z])|\\\{[^{}]*\\\}|[\[(][^\[\]()]*[\])]"
)
_SPACE = rf"(?:{GROUP}|[^,;={{}}])*+"
_MEMBER = re.compile(
    rf"(?:^|[,;])(?P<names>{_SYMBOLS})(?:\\in|∈|\\subset(?:eq)?)(?![A-Za-z])\s*"
    rf"(?:(?:{_STANDARD_SET}|[ℝℕℤℂ])(?P<sizes>{_SPACE}))?"
)
_MAP = re.compile(rf"(?:^|[,;])(?P<names>{_SYMBOLS})(?::(?!=)|\\colon)(?P<sizes>(?:{GROUP}|[^={{}}])*+)")
_ARROW = re.compile(r"\\(?:to|(?:long)?rightarrow|mapsto)(?![A-Za-z])|→")
_FUNCTION = rf"(?:\\(?:text[a-z]*|operatorname\*?){GROUP}{_SCRIPTS}|[A-Za-z]{{2,40}}+{_SCRIPTS}|{_SYMBOL})"
_DEFINED = re.compile(
    rf"(?:^|,)\s*(?!\\(?:log|ln|exp|sin|cos|tanh?|max|min|det|Pr|Theta)(?![A-Za-z])|(?:\\mathcal\s*)?\{{?O\}}?\s*\()"
    rf"{_FUNCTION}\s*\((?P<names>{_SYMBOLS})\)\s*(?::?=|\\(?:coloneqq|triangleq|equiv|doteq)(?![A-Za-z]))"
)
_LONGEST_CLAUSE = 1000


def declared(tex: str) -> list[Symbol]:
    r"""`x \in \mathbb{R}^d` declares x and its size d, `f: X \to Y` all three, and `f(x) = ax` only x."""
    pieces: list[str] = []
    for whole in _BREAK.split(tex):
        clause = _LAYOUT.sub(" ", whole[:_LONGEST_CLAUSE])
        pieces += [f"{found['names']} ? {found['sizes'] or ''}" for found in _MEMBER.finditer(clause)]
        pieces += [_up_to_the_range(found) for found in _MAP.finditer(clause)]
        pieces += [found["names"] for found in _DEFINED.finditer(clause)]
    return [symbol for piece in pieces for symbol in usage(piece).symbols]


def _up_to_the_range(found: re.Match[str]) -> str:
    r"""What follows `\mapsto` is a value, whose symbols are only used."""
    if not (arrow := _ARROW.search(sets := found["sizes"])):
        return ""
    range_ = "" if arrow[0] == r"\mapsto" else re.split(r"[,;]", sets[arrow.end() :])[0]
    return f"{found['names']} ? {sets[: arrow.start()]} ? {range_}"
