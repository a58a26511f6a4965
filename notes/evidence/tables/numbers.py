"""Numbers as papers print them. What cannot be read is said to be so, and never guessed."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache

from notes.evidence.tables.plain import plain_text

LONGEST = 200
SCALES = {"k": 3, "K": 3, "M": 6, "B": 9, "b": 9, "G": 9, "T": 12, "million": 6, "billion": 9, "trillion": 12}
LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
SIGNS = str.maketrans("−–‒‐‑﹣∼≈∗⋆⋅∙•✕（）％，．－０１２３４５６７８９", "------~~**···×()%,.-0123456789")

NOTHING = re.compile(r"[-—―_.…?/×✗*†‡\s]*|n\.?\s?/?[ad]\.?|n/?r|nan|none|null|oo[mt]|tbd|dnf|#n/a", re.IGNORECASE)
DIGITS = r"(?:[1-9]\d{0,2}(?:[,'’ ]\d{3})+(?!\d)|\d{1,30})(?:\.\d{0,30})?|\.\d{1,30}"
POWER = r"[eE](?P<e>[-+]?\d{1,2})(?!\d)|\s?[·×x*]\s?10\s?\^\s?(?P<ten>[-+]?\d{1,2})(?!\d)"
SCALE = rf"(?:{POWER}|\s?(?P<suffix>{'|'.join(SCALES)})(?![a-zA-Z]))?"
TIME = r"[mµμun]?s|m?sec(?:ond)?s?|m(?:in(?:ute)?s?)?|h(?:ou)?rs?|h|d(?:ays?)?|weeks?|years?"
UNIT = (
    rf"%|[×x](?!\s?\d)|(?:[GTC]PU[- ]?)?(?:{TIME})|[KkMGTP]i?B|dB|[cmµμnk]m|px|°|pp|pts?|fps|FPS|"
    r"[kKMGTPE]?(?i:flop|mac)[sS]?|"
    r"[kM]?(?:Wh?|J)|epochs?|steps?|iter(?:ation)?s?|tokens?"
)
RATE = rf"(?:[A-Za-zµμ]{{1,10}}\s?)?/\s?(?:{TIME}|[A-Za-z]{{2,10}})"
AMOUNT = re.compile(
    rf"(?P<sign>[-+]?)\s?(?P<currency>[$€£]?)(?:(?P<base>10|2)\^(?P<power>[-+]?\d{{1,2}})(?!\d)|(?P<digits>{DIGITS}){SCALE})"
    rf"(?:\s?(?P<unit>{RATE}|{UNIT})(?![a-zA-Z]))?",
    re.ASCII,
)
SHARED_SCALE = re.compile(rf"\((?P<pair>[^()±]+±[^()±]+)\){SCALE}", re.ASCII)
# 81.2(4), as physicists and siunitx write 81.2 ± 0.4.
CONCISE = re.compile(
    r"(?P<value>(?<![\d.])\d+\.(?P<decimals>\d+))\((?P<last>\d{1,3})\)(?P<power>[eE][-+]?\d+|\s?[·×x]\s?10\^-?\d+)?"
)
TWO_TIMES = re.compile(r"(?<![\w.])(\d+)\s?(d|h|m|min)\s?(\d\d?)\s?(h|m|min|s)(?!\w)")
NEXT_SMALLER = {("d", "h"): 24, ("h", "m"): 60, ("m", "s"): 60}
MARKS = re.compile(r"(?:\s?(?:[*†‡§¶♠♣♦♥◊↑↓]|\^\w{1,2}(?![\w.])|\+(?![\s\d.])))*")
BRACKET = re.compile(r"\s?[(\[]\s?([^()\[\]]*?)\s?[)\]]")
CITATION = re.compile(r"\s?\[\d+\]")
CHANGE = re.compile(r"\s?(?:[-+↑↓▲▼Δ]\s?[\d.]+\s?%?|[\d.]+\s?%?\s?[↑↓])")
BARE_CHANGE = re.compile(r"(?:.\s?[+▲▼Δ]|[↑↓])\s?[\d.]+%?")


class State(StrEnum):
    EMPTY = "empty"
    NUMBER = "number"
    SEVERAL = "several"
    TEXT = "text"


@dataclass(frozen=True)
class Number:
    value: Decimal
    spread: Decimal | None = None
    unit: str = ""
    interval: tuple[Decimal, Decimal] | None = None

    @property
    def half_width(self) -> Decimal | None:
        return (self.interval[1] - self.interval[0]) / 2 if self.interval else None


@dataclass(frozen=True)
class CellContent:
    """What a cell holds. `parts` is the text of each of its numbers, for splitting the column."""

    state: State
    numbers: tuple[Number, ...] = ()
    parts: tuple[str, ...] = ()

    @property
    def number(self) -> Number | None:
        return self.numbers[0] if self.state is State.NUMBER else None


def step(number: Decimal) -> Decimal:
    """The size of its last printed digit."""
    return Decimal(1).scaleb(int(number.as_tuple().exponent))


def read_cell(source: str) -> CellContent:
    """Reads `85.3 ± 0.4`, `$2.3\\cdot10^{19}$`, `**65M**` and their like. The decimal mark is the point."""
    return CellContent(State.TEXT) if len(source) > LONGEST else _read(source)


def read_number(source: str) -> Number | None:
    """The cell's number, if it holds exactly one."""
    return read_cell(source).number


@lru_cache(maxsize=65536)
def _read(source: str) -> CellContent:
    text = plain_text(source).translate(SIGNS)
    if NOTHING.fullmatch(text):
        return CellContent(State.EMPTY)
    text = re.sub(r"\+\s?/\s?-|\+-", "±", with_carets(text))
    found = _numbers(TWO_TIMES.sub(_one_time, CONCISE.sub(_spelled_out, text)))
    if not found:
        return CellContent(State.TEXT)
    numbers, parts = zip(*found, strict=True)
    return CellContent(State.NUMBER if len(found) == 1 else State.SEVERAL, numbers, parts)


def _spelled_out(concise: re.Match[str]) -> str:
    pair = f"{concise['value']} ± {Decimal(concise['last']).scaleb(-len(concise['decimals'])):f}"
    return f"({pair}){concise['power']}" if concise["power"] else pair


def _one_time(times: re.Match[str]) -> str:
    """`2h 30m` as 150 min."""
    large, large_unit, small, unit = times.groups()
    factor = NEXT_SMALLER.get((large_unit[0], unit[0]))
    return f"{int(large) * factor + int(small)} {'min' if unit == 'm' else unit}" if factor else times[0]


def _numbers(text: str) -> list[tuple[Number, str]] | None:
    found: list[tuple[Number, str]] = []
    for part in re.split(r"\s?(?:[|;→]|/(?!\s?[a-zA-Z])|, )\s?(?![^()\[\]]*[)\]])", text):
        inside = _with_asides(part)
        if inside is None:
            return None
        found += inside
    return found


def _with_asides(text: str) -> list[tuple[Number, str]] | None:
    """A number and what trails it: a spread, an interval, a change, a remark or a second number."""
    start = _measurement(text)
    if start is None:
        return None
    number, end = start
    own_text, others = text[:end], []
    while rest := text[end:]:
        if bracket := BRACKET.match(rest):
            aside = bracket[1]
            if CITATION.fullmatch(bracket[0]):
                pass
            elif (refined := _refined(number, aside)) is not None:
                number, own_text = refined, own_text + bracket[0]
            elif not CHANGE.fullmatch(aside):
                others += _numbers(aside) or []
            end = _past_marks(text, end + bracket.end())
        elif BARE_CHANGE.fullmatch(text[end - 1 :]):
            break
        elif rest.startswith(" ") and (more := _with_asides(rest[1:])):
            others += more
            break
        else:
            return None
    return [(number, own_text), *others]


def _refined(number: Number, aside: str) -> Number | None:
    """`85.3 (0.4)` has a spread and `2.8 (2.5, 3.1)` an interval, but `85.3 (84.9)` is two numbers."""
    if number.spread is not None:
        return None
    if ends := re.fullmatch(r"(-?[\d.]+)%?\s?(?:[,;-]|to)\s?(-?[\d.]+)%?", aside):
        low, high = (AMOUNT.fullmatch(end) for end in ends.groups())
        if low and high and _value(low) <= number.value <= _value(high):
            return replace(number, interval=(_value(low), _value(high)))
    amount = AMOUNT.fullmatch(aside.removeprefix("±").strip())
    if not amount or amount["sign"] or _unit(amount) not in ("", number.unit):
        return None
    if aside.startswith("±") or _value(amount) * 2 < abs(number.value):
        return replace(number, spread=_value(amount))
    return None


def _measurement(text: str) -> tuple[Number, int] | None:
    """The value and ± spread at the start of `text`, and where they end."""
    if (shared := SHARED_SCALE.match(text)) and (pair := _measurement(shared["pair"].strip())):
        number, power = pair[0], _power(shared)
        return Number(number.value.scaleb(power), number.spread and number.spread.scaleb(power)), shared.end()
    first = AMOUNT.match(text, len(text) - len(text.lstrip("~<>≤≥*†‡ ")))
    if not first:
        return None
    value, end = _value(first), _past_marks(text, first.end())
    plus_minus = re.match(r"\s?±\s?", text[end:])
    if not plus_minus:
        return Number(value, unit=_unit(first)), end
    second = AMOUNT.match(text, end + plus_minus.end())
    if not second or second["sign"] or (second["ten"] and not _power(first)):
        return None  # In `1.2 ± 0.1 × 10⁻³` the power may or may not belong to both.
    if second["suffix"] and not _power(first):
        value = value.scaleb(_power(second))
    spread = _value(second)
    if first["suffix"] and not _power(second):
        spread = spread.scaleb(_power(first))
    return Number(value, spread, _unit(first) or _unit(second)), _past_marks(text, second.end())


def _past_marks(text: str, start: int) -> int:
    marks = MARKS.match(text, start)
    return marks.end() if marks else start


def _value(amount: re.Match[str]) -> Decimal:
    if amount["base"]:
        value = Decimal(amount["base"]) ** int(amount["power"])
    else:
        value = Decimal(re.sub("[,'’ ]", "", amount["digits"])).scaleb(_power(amount))
    return -value if amount["sign"] == "-" else value


def _power(amount: re.Match[str]) -> int:
    return int(amount["e"] or amount["ten"] or SCALES.get(amount["suffix"], 0))


def _unit(amount: re.Match[str]) -> str:
    unit = re.sub(r"\s?/\s?", "/", amount["unit"] or "")
    if amount["currency"]:
        return amount["currency"] + (unit if unit.startswith("/") else "")
    return "×" if unit == "x" else unit


def with_carets(text: str) -> str:
    """10⁻⁹ as 10^-9."""
    return re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺]+", lambda raised: "^" + raised[0].translate(LOWERED), text)
