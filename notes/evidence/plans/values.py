"""A hyperparameter's value: found in the words of a paper, and written for a program. It is never cut or guessed."""

import re
from decimal import Decimal

import yaml

from notes.evidence.tables.numbers import with_carets

_START = r"[-−+~≈]?\.?\d"
# All that sticks to a number belongs to it, as in 10⁻⁹, 1/√d and 64,128,256. What ends a clause does not.
_STUCK = r"(?:[^\s,;:.()\[\]=”\"—]|[.,:](?=\d)|\([^\s()]*\))*"
_GOES_ON = (
    rf"\s?[×·⋅∗*/±^]\s?|\s(?:x|to|\+/-|[-–−+])\s(?=\d)|(?<=\b10)\s(?=[−⁻]\d?)|(?<=\d)\s(?=\d{{3}}\b)|"
    rf"(?:,|,? and|,? or)\s(?={_START}{_STUCK}(?:[,;.)]|\s(?:and|or)\s|$))"
)
_SCALE = r"(?:\s(?:%|thousand|million|billion|trillion|[kKMB]\b))?"
_VALUE = rf"[(\[{{]{_START}[^()\[\]{{}}=]*[)\]}}]|{_START}{_STUCK}(?:(?:{_GOES_ON})(?=[^\s,;]){_STUCK})*{_SCALE}"
_EQUATION = re.compile(rf"([^\s=]+)\s*=\s*({_VALUE})")
_STANDING_VALUE = re.compile(rf"(?<![\w.\[-])(?![(\[{{]\d+[)\]}}])(?:{_VALUE})")

_DECIMAL = re.compile(r"[-+]?(?:(?:0|[1-9]\d{0,17})(?:\.\d{0,15})?|\.\d{1,15})(?:[eE][-+]?\d{1,2})?", re.A)
# Only a group with a leading zero shows that the commas are no list's: 25,000 and 4,096, but not 128,256.
_THOUSANDS = re.compile(r"(?=.*[, ]0)[1-9]\d{0,2}(?:[, ]\d{3})+", re.A)
_VERSION = re.compile(r"[1-9]\d*\.\d*[1-9]0+", re.A)
# Copied from a PDF, 10⁻⁹ reads "10−9". With no factor before it, "10−20" could be a range.
_POWER = re.compile(
    r"(?:(?P<factor>[-−+]?\d+(?:\.\d+)?)\s?[×·⋅x*∗]\s?)?10\s?"
    r"(?:(?:\^|\*\*)[{(]?(?P<raised>[-−+]?\d{1,2})[})]?|(?P<flat>−(?(factor)\d{1,2}|\d)))",
    re.A,
)


def name_and_value(words: str) -> tuple[str, str]:
    """From “h = 8 heads” or “a batch size of 256”."""
    if equation := _EQUATION.search(words):
        return equation[1].strip("(,"), equation[2]
    if not (value := _STANDING_VALUE.search(words)):
        return words, ""
    before = re.sub(r"(?i)^(?:an?|the)(?:\s+|$)|(?:\s+(?:of|is|was|to)|:)$", "", words[: value.start()].strip())
    return before or words[value.end() :].strip(" .,;"), value[0]


def typed(value: str) -> object:
    """A number only where it can be read in one way; 3.10 may be a version, and 0,001 or 64,128 is left as text."""
    text = with_carets(value.strip().strip("$"))
    if power := _POWER.fullmatch(re.sub(r"\\(?:times|cdot)", "×", text)):
        number = Decimal(f"{power['factor'] or 1}e{power['raised'] or power['flat']}".replace("−", "-"))
        return int(number) if number == int(number) else float(number)
    text = re.sub("[, ]", "", text) if _THOUSANDS.fullmatch(text) else text.replace("−", "-")
    if _DECIMAL.fullmatch(text) and not _VERSION.fullmatch(text):
        return int(text) if text.lstrip("+-").isdigit() else float(text)
    return {"": None, "true": True, "false": False}.get(value.strip().lower(), value)


class _Dumper(yaml.SafeDumper):
    """Other readers of YAML than PyYAML take 08, 1e3 or 1,000 for a number, so such text gets quotation marks."""


def _quoted_if_like_a_number(dumper: _Dumper, text: str) -> yaml.ScalarNode:
    like_a_number = re.fullmatch(r"[-+.]*\d[\d_,.:eEox+-]*", text)
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style="'" if like_a_number else None)


_Dumper.add_representer(str, _quoted_if_like_a_number)


def to_yaml(mapping: dict[str, object]) -> str:
    return yaml.dump(mapping, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=1000)
