"""What the checks need to know of TeX: which symbols a formula uses, and how it reads as plain text."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple


def _greek_letters() -> dict[str, str]:
    letters = {"ell": "ℓ"}
    for letter in "αβγδεζηθικλμνξπρστυφχψω":
        name = unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
        letters |= {name: letter, f"var{name}": letter, name.title(): letter.upper()}
    return letters


GREEK = _greek_letters()
_LOOKALIKES = str.maketrans("ϵϕϑϱµ", "εφθρμ")
GROUP = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_WORDS = r"text\w*|mathrm|mathsf|mathtt|operatorname\*?|mbox"
_NOT_SYMBOLS = re.compile(
    rf"\\begin\{{(?:array|alignat\*?|alignedat)\}}{GROUP}"
    rf"|\\(?:begin|end|tag\*?|label|eqref|ref|color|textcolor|[hv]space|mathbbm?|mathds|Bbb|ce|pu)\s*(?:{GROUP}|\w)"
    r"|\\\\(?:\[[^\]]{0,12}\])?"
    r"|\\mathcal\s*\{?[NOU]\}?(?=\s*(?:\\[a-z!,]+\s*)?[(\[])"  # distributions and big O
    r"|(?:\\Theta|\\Omega|\\Gamma|(?<![\\A-Za-z])[OoPpE])\}?(?=\s*(?:\\(?:left|[bB]igg?l?|!)\s*){0,2}[(\[])"
    r"|(?<![\\A-Za-z])(?:e(?=\^)|F_\{?1\}?|d(?=[xyzt]\b|\\theta))"
    r"|(?<=\d)(?:e[-+]?\d|(?:\\,)?(?:[KMBG]|[KMGT]i?B|ms)\s*$)"  # exponents and units
    r"|\\mu\s*\\pm\s*\\sigma"
)
_TOKEN = re.compile(
    rf"(?P<words>\\(?:{_WORDS})\s*(?:{GROUP}|\w))"
    rf"|(?P<script>[_^])\s*(?P<argument>{GROUP}|\\[A-Za-z]+(?:{GROUP})?|.)"
    r"|\\(?P<command>[A-Za-z]+|.)"
    r"|(?P<letters>[A-Za-z]+(?:\\_[A-Za-z]+)*)"
    r"|(?P<greek>[α-ωΑ-Ωℓ])"
    r"|(?P<other>[^\s{}])",
)
_BINDERS = {"sum", "prod", "max", "min", "argmax", "argmin", "sup", "inf", "lim", "int", "bigcup", "bigcap"}
_NAME = re.compile(r".*[a-z]{3}|[A-Z][a-z]{2}|[A-Z]{3}|ReLU|GeLU|(?:lr|[TF][PN]|PE|LN|BN|KL)$|.*\\_")
_LABEL_MARKUP = re.compile(rf"\\(?:{_WORDS}|mathit|rm|it)|[{{}}\s]")
_INDEX_RUN = re.compile(r"[i-nt]{2,3}")


class Symbol(NamedTuple):
    """A letter and the label under it, whatever its font or accent: `\\hat{d}_\\text{model}` is (d, model)."""

    letter: str
    label: str = ""

    @property
    def is_named(self) -> bool:
        """Whether the label is a word, which makes another symbol of the letter, and not an index into it."""
        return len(self.label) > 1 and self.label.isalpha() and not _INDEX_RUN.fullmatch(self.label)

    def __str__(self) -> str:
        return f"{self.letter}_{self.label}" if self.is_named else self.letter


@dataclass
class Usage:
    symbols: list[Symbol] = field(default_factory=list)
    indices: set[str] = field(default_factory=set)  # letters that stand in a subscript
    bound: set[str] = field(default_factory=set)  # letters that a sum or the like runs over


def usage(tex: str) -> Usage:
    """The symbols of a formula, leaving out operators, function names, units and standard sets."""
    found = Usage()
    _collect(_NOT_SYMBOLS.sub(" ? ", tex.translate(_LOOKALIKES)), found)
    return found


def _collect(tex: str, found: Usage) -> None:
    after_symbol = after_binder = False
    for token in _TOKEN.finditer(tex):
        if token["script"] == "_":
            label = _LABEL_MARKUP.sub("", token["argument"])
            letters = re.findall(r"[A-Za-z]", re.sub(r"\\[A-Za-z]+", "", token["argument"]))
            if after_binder:
                found.bound.update(letters[:1])
            elif not Symbol("", label).is_named:
                found.indices.update(letters)
            if after_symbol:
                found.symbols[-1] = Symbol(found.symbols[-1].letter, label)
        elif token["script"]:
            # Capitals or a bracket up there are a transpose, a label or a layer's index.
            if after_binder or not re.fullmatch(r"\{?(?:[A-Z]{1,4}|\(.*\))\}?", token["argument"]):
                known = len(found.symbols)
                _collect(token["argument"], found)
                after_symbol = after_symbol and known == len(found.symbols)
        else:
            letters = _letters(token, called=tex.startswith("(", token.end()))
            found.symbols.extend(Symbol(letter) for letter in letters)
            after_symbol, after_binder = bool(letters), token["command"] in _BINDERS


def _letters(token: re.Match[str], *, called: bool) -> list[str]:
    if run := token["letters"]:
        return [] if _NAME.match(run) or (called and len(run) > 1 and run.isupper()) else list(run)
    letter = token["greek"] or GREEK.get(token["command"] or "")
    return [letter] if letter else []


_SIGNS = GREEK | {"pm": "±", "uparrow": "↑", "downarrow": "↓", "times": "×", "cdot": "·", "%": "%", "approx": "≈"}
_SIGNS |= {"to": "→", "rightarrow": "→", ",": " ", ";": " ", " ": " ", "ll": "<", "le": "≤", "leq": "≤"}


@lru_cache(maxsize=1024)
def as_text(tex: str) -> str:
    """A formula roughly as it is read: `85.3_{\\pm 0.4}` gives `85.3± 0.4`."""
    text = re.sub(r"\\tag\*?\{[^{}]*\}", "", tex)
    text = re.sub(r"\\([A-Za-z]+|.)", lambda command: _SIGNS.get(command[1], ""), text)
    return " ".join(re.sub(r"[{}]|_(?=\{?±)", "", text).split())
