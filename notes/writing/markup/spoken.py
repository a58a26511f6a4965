"""A formula in ordinary characters, for where it cannot be typeset: a mail, a page's title, a spreadsheet."""

import re
from functools import lru_cache

from notes.writing.markup.chemistry import as_plain_maths
from readings.sources.latex import to_text

_TOKEN = re.compile(r"\\(?:begin|end)\{[^{}]*\}|\\[a-zA-Z]+\*?|\\.|\s+|.", re.DOTALL)
_RAISED = dict(zip("0123456789+-=()inT⊤*′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁱⁿᵀᵀ*′", strict=True))
_LOWERED = dict(zip("0123456789+-=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
_ACCENTS = {"hat": "\u0302", "tilde": "\u0303", "bar": "\u0304", "line": "\u0304", "dot": "\u0307", "vec": "\u20d7"}
_ACCENT = re.compile(rf"\\(?:wide|over)?({'|'.join(_ACCENTS)})")
_STYLE = re.compile(r"\\(?:math(?!bb|ds)\w+|text\w{0,6}|operatorname\*?|boldsymbol|bm|mbox|under\w+|overbrace|boxed)")
_SILENT = re.compile(r"\\(?:left|right|middle|[bB]igg?[lmr]?|\w*style|(?:no)?limits|rm|bf|it|cal|!|(?:begin|end)\{.*)")
_UNSEEN_ARGUMENT = re.compile(r"\\(?:(?:text)?color|[hv]?phantom|hspace|label|tag)\*?")
_SIGNS = {"&": " ", "~": " ", "$": "", "}": "", "\\\\": "; ", r"\|": "‖", r"\mid": "|", r"\to": "→", r"\top": "⊤"}
_ONE_TERM = re.compile(r"√?[\w.\u0300-\u036f′]*(?:\([^()]*\))?")
_DEEPEST = 40


@lru_cache(maxsize=4096)
def spoken(tex: str) -> str:
    r"""As in `QKᵀ/√dₖ`. A command with no sign of its own, such as `\log`, keeps its name."""
    return " ".join(_Reader(as_plain_maths(tex)).group(0).split()).strip("; ")


class _Reader:
    def __init__(self, tex: str) -> None:
        self.tokens = _TOKEN.findall(tex)[::-1]

    def group(self, depth: int, closer: str = "") -> str:
        parts = []
        while self.tokens and (token := self.tokens.pop()) != closer:
            parts.append(self._read(token, depth))
        return "".join(parts)

    def _argument(self, depth: int) -> str:
        while self.tokens and self.tokens[-1].isspace():
            self.tokens.pop()
        return self._read(self.tokens.pop(), depth + 1) if self.tokens else ""

    def _read(self, token: str, depth: int) -> str:
        if depth > _DEEPEST:
            return token.strip("\\{")
        if token == "{":
            return self.group(depth + 1, "}")
        if token in ("^", "_"):
            return _script(token, self._argument(depth))
        if token in _SIGNS or not token.startswith("\\"):
            return _SIGNS.get(token, token)
        return self._command(token, depth)

    def _command(self, command: str, depth: int) -> str:
        if command in (r"\frac", r"\dfrac", r"\tfrac"):
            above, below = _enclosed(self._argument(depth)), self._argument(depth)
            is_a_product = re.fullmatch(r"\d+[^\W\d_].*", below)
            follows = " " if self.tokens and re.match(r"\w|\\(?!right|[,; ])", self.tokens[-1]) else ""
            return f"{above}/{f'({below})' if is_a_product else _enclosed(below)}{follows}"
        if command == r"\sqrt":
            index = self.group(depth + 1, "]")[1:] if self.tokens[-1:] == ["["] else ""
            return f"{_script('^', index)}√{_enclosed(self._argument(depth))}"
        if command in (r"\mathbb", r"\mathbbm", r"\mathds"):
            letter = self._argument(depth)
            return {"R": "ℝ", "N": "ℕ", "Z": "ℤ", "Q": "ℚ", "C": "ℂ", "1": "𝟙"}.get(letter, letter)
        if accent := _ACCENT.fullmatch(command):
            return self._argument(depth) + _ACCENTS[accent[1]]
        if _UNSEEN_ARGUMENT.fullmatch(command):
            self._argument(depth)
            return ""
        if _STYLE.fullmatch(command):
            return self._argument(depth)
        if _SILENT.fullmatch(command):
            return ""
        sign = to_text(command).strip("$\\") or command[1:]
        return f" {sign}" if len(sign) > 1 and sign.isalpha() and self._is_spaced() else sign

    def _is_spaced(self) -> bool:
        return bool(self.tokens) and self.tokens[-1].isspace()


def _script(sign: str, words: str) -> str:
    small = _RAISED if sign == "^" else _LOWERED
    letters = words.replace(" ", "")
    return "".join(map(small.__getitem__, letters)) if small.keys() >= set(letters) else sign + _enclosed(words)


def _enclosed(words: str) -> str:
    return words.strip() if _ONE_TERM.fullmatch(words.strip()) else f"({words.strip()})"
