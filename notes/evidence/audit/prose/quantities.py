"""The numbers of a sentence that may be results: each is a level ("84.2% accuracy") or a gain ("by 2.1 points")."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import Enum, auto

from notes.evidence.audit.prose.terms import METRICS, name_terms
from notes.evidence.tables.numbers import read_number


class Hedge(Enum):
    EXACT = auto()
    ABOUT = auto()
    AT_LEAST = auto()
    AT_MOST = auto()


@dataclass(frozen=True)
class Quantity:
    """`digits` is the number as it is printed, from `start` on. `value` has its scale, so it is 8500000 for `8.5M`.

    `end` is past its unit and its spread. A gain in `×` is a ratio.
    """

    start: int
    end: int
    printed: str
    digits: Decimal
    value: Decimal
    unit: str
    hedge: Hedge
    is_gain: bool

    @property
    def is_bare(self) -> bool:
        """A whole number with no unit is more often a count than a result."""
        return not self.unit and "." not in self.printed

    @property
    def significant(self) -> int:
        return len(self.printed.replace(",", "").replace(".", "").lstrip("0"))


REFERENCE = re.compile(
    r"\b(?P<kind>Tab(?:le|\.)|Fig(?:ure|\.)?|Sec(?:tion|\.)?|Eq(?:uation|n?\.)?|Appendix|Algorithm|Theorem)s? ?"
    r"(?P<labels>\(?(?:[A-Z]?\.?\d+(?:\.\d+)*[a-z]?|[IVX]+\b)\)?(?:(?:,| and|, and) \d+(?![.\d]\d|%))*)",
    re.IGNORECASE,
)
_CITATION = re.compile(
    r"§ ?[\d.]+|\[\d+(?:[,–-] ?\d+)*\]|\([^()]{0,200}\b(?:19|20)\d\d[a-z]?\)"
    r"|\[[A-Z][^\[\]]{1,60}\d\d[a-z]?\]|https?:\S+|\bdoi[:.]\S+"
)
_NUMBER = re.compile(
    r"(?<![\w.@^$#’'])(?<![\w)][-‐])(?<!\d,)(?<!\d[×·] )(?<!\d [×·] )(?<![\w×][×·])"
    r"(?P<digits>[0-9]{1,3}(?:,[0-9]{3}){1,5}(?:\.[0-9]{1,9})?|[0-9]{1,12}(?:\.[0-9]{1,9})?)(?![0-9]|\.[0-9])"
    r"(?P<scale> ?[·×] ?10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]{1,3}|[kKMB]\b| [mb]illion\b)?"
    r"(?: ?%? ?\(?± ?[0-9.]*[0-9]\)?)?"
    r"(?:[ -]?(?P<unit>%|per ?cent\b|×(?! ?\d)|(?:x|times|fold|ms|s|sec(?:ond)?s?|min(?:ute)?s?|h|hours?|days?|[MG]i?B"
    r"|dB|mm|cm|fps|FPS)\b))?"
    r"(?![^\W⁰¹²³⁴⁵⁶⁷⁸⁹]| ?× ?\d|[-‐](?!point)[a-zA-Z])"
)
_UNITS = {"x": "×", "times": "×", "fold": "×", "percent": "%", "per cent": "%"}
_YEAR = re.compile(r"(?:19|20)\d\d")
_HEDGES = {
    Hedge.ABOUT: r"about|around|approx(?:imately|\.)|roughly|nearly|almost|close to|approach(?:es|ing)|some|[~∼≈]",
    Hedge.AT_LEAST: r"(?:more|greater|higher) than|over|at least|above|[>≥]"
    r"|(?:exceed|surpass|pass|cross|break|beat)(?:e?s|ed|ing)?",
    Hedge.AT_MOST: r"up to|as (?:much|high|large) as|at most|(?:less|lower) than|under|below|short of|within|[<≤]",
}
_HEDGE = re.compile(
    r"(?<![a-z])(?:" + "|".join(f"(?P<{hedge.name}>{words})" for hedge, words in _HEDGES.items()) + r") ?\+?$", re.I
)
CHANGE = (
    r"(?:gain|improvement|increase|reduction|drop|decrease|decline|margin|gap|boost|speed-?up|lead|advantage"
    r"|difference|degradation|saving|jump|(?:up)?lift|edge|deficit|shortfall|rise|cut|benefit|headroom|surplus)s?"
)
_COMPARATIVE = (
    r"(?:higher|lower|better|worse|faster|slower|more|less|fewer|smaller|larger|greater|above|below|ahead|behind"
    r"|(?:short|shy|clear) of|adrift|apart|quicker|cheaper|lighter|stronger|weaker|additional|extra|(?:up|down) on"
    r"|to spare|as \w+(?: [a-z]+)? as)"
)
_GAIN_BEFORE = re.compile(
    rf"(?:\bby(?: an?(?: \w+){{0,2}}| only| just| another| as little as)?"
    rf"|\b{CHANGE}(?: (?:in|on|over|to|between)(?: [^ ,]+){{1,9}}?)?"
    r" (?:of|is|was|are|reaches)(?: only| just)?|\b(?:by )?a factor of"
    rf"|(?:\b(?:the|an?|its|this|our)|[’']s)(?: [\w-]+){{0,2}} {CHANGE}(?: (?:in|on|over|to|between|from|of|against)"
    r"(?: [^ ,]+){1,9}?)? (?:\w+(?:s|ed) (?:to|at)|is|was|equals|remains|measures|totals)(?: only| just)?"
    r"|\b(?:the|its|our) (?:gap|margin|lead|advantage) (?:over|to|between|against)(?: [^ ,]+){1,6}? to"
    r"|\b(?:gain(?:s|ed|ing)?|loses?|losing|adds?|contribut(?:es?|ing)|(?:fall|drop|rise|climb|jump)s|fell|rose|improve[sd]"
    r"|responsible for|accounts? for|worth|an? (?:further|extra|additional)|another)"
    r"|\bwithin|[↑↓]|\( ?[−–-]) ?$|\+$",
    re.I,
)
_LINK = r"(?:and|with|on|at|for|while|which|but|of|to|is|a|an|the|using|after|from|vs|versus|compared|against)\b"
_GAIN_AFTER = re.compile(
    rf"(?: \([^()]{{0,30}}\))?(?:[ -](?!{_LINK})[\w@.-]+){{0,4}}? (?:{CHANGE}\b(?! of \d)|{_COMPARATIVE}\b)"
    r"|(?: [\w@-]+)?[ -](?:percentage points?|pp|absolute|relative)\b|(?: [\w@-]+)? points? (?:over|compared)",
    re.I,
)
_POINTS = re.compile(r"(?: [\w@-]+)?[ -](?:points?|pts?)\b")
_LEVEL_BEFORE = re.compile(
    r"\b(?:(?:reach|achiev|obtain|attain|scor|record|get|post|averag)\w*|has|is|was|of|at|to|from|with|vs\.?)"
    r"(?: only| just)? $"
)
_SETTING_BEFORE = re.compile(
    r"(?:(?:learning rate|dropout(?: rate)?|decay|momentum|temperature|threshold|probability|batch size|smoothing"
    r"|coefficient|weight|ratio|version|deviation|variance|tolerance|length|size|rank|width|depth|seed)s?"
    r"(?: of| is| was| to| ?=)?|\b(?:set|fixed)(?: \S+){0,3} (?:to|at)"
    r"|\b(?:[a-zα-ω]\w{0,5}|[A-Z][a-z]{0,5}) ?[=<>]|±) ?$",
)
_SETTING_AFTER = re.compile(
    r" (?:of (?:the|all|its|their|our)\b|confidence\b|(?:(?!on |over |with |for |in |and |at |after |across )[\w-]+ )?"
    r"(?:epoch|layer|step|iteration|seed|run|GPU|TPU|sample|example|image|token|sentence|head|class|classe|word|fold"
    r"|dataset|benchmark|task|model|language|dimension|pair|label|shot|trial|patient|block|unit)s\b)"
)
_AND = r"(?:, and|,| and|/) ?\+?"
_LISTED = re.compile(_AND)
_LIKEWISE = re.compile(rf"(?: \(?(?!{CHANGE})[^ ,]+){{0,5}}?{_AND}")
REACH = 70


def without_references(text: str) -> str:
    """Citations and the numbers of tables, figures and sections are blanked, so that positions stay as they are."""
    for pattern in (REFERENCE, _CITATION):
        text = pattern.sub(lambda found: " " * len(found[0]), text)
    return text


def cited_tables(text: str) -> set[str]:
    if "ab" not in text and "AB" not in text:
        return set()
    references = (each for each in REFERENCE.finditer(text) if each["kind"].lower().startswith("tab"))
    return {label for each in references for label in re.findall(r"[A-Z]?\.?\d+(?:\.\d+)*|[IVX]+", each["labels"])}


def are_listed(text: str, one: Quantity, following: Quantity) -> bool:
    return bool(_LISTED.fullmatch(text, one.end, following.start))


def read_quantities(text: str) -> list[Quantity]:
    """`text` is without references. Settings, counts, years and the ends of ranges are left out."""
    found: list[Quantity] = []
    for number in filter(_may_be_a_result, _NUMBER.finditer(text)):
        if _is_result(text, number) and (quantity := _quantity(text, number)):
            if found and found[-1].is_gain and _continues(text, found[-1], quantity):
                quantity = replace(quantity, is_gain=True)
            found.append(quantity)
    for at in reversed(range(1, len(found))):
        if are_listed(text, found[at - 1], found[at]) and found[at - 1].unit in ("", found[at].unit):
            is_gain = found[at - 1].is_gain or found[at].is_gain
            found[at - 1] = replace(found[at - 1], unit=found[at].unit, is_gain=is_gain)
    return found


def _may_be_a_result(number: re.Match[str]) -> bool:
    """A whole number with no unit is a count, unless it stands by a metric or is a number of points."""
    if number["unit"] or "." in number["digits"]:
        return True
    text, (start, end) = number.string, number.span()
    beside = [*text[max(start - 30, 0) : start].split()[-3:], *text[end : end + 30].split()[:1]]
    return any(word.startswith(("point", "factor")) or METRICS.intersection(name_terms(word)) for word in beside)


def _continues(text: str, gain: Quantity, following: Quantity) -> bool:
    """As the second number of "by 2.1% on A and 3.4% on B" does."""
    return gain.unit in ("", following.unit) and bool(_LIKEWISE.fullmatch(text, gain.end, following.start))


def _is_result(text: str, number: re.Match[str]) -> bool:
    start, end = number.span()
    before = text[max(start - REACH, 0) : start]
    return not (
        _YEAR.fullmatch(number[0])
        or re.search(r"\d%? ?[–-] ?$|between \S+ and $|between $", before)
        or re.match(r" ?[–-] ?\d", text[end : end + 4])
        or (number["scale"] in ("B", "M") and re.search(r"[A-Z][\w.-]* $", before))  # the size in a name: "Net 7B"
        or (number["unit"] == "times" and not _GAIN_AFTER.match(text, end) and not re.search(r"\bby\b", before[-15:]))
        or (_SETTING_BEFORE.search(before[-30:]) and not METRICS.intersection(name_terms(before[-8:])))
        or (_SETTING_AFTER.match(text, end) and not _GAIN_AFTER.match(text, end))
    )


def _quantity(text: str, number: re.Match[str]) -> Quantity | None:
    scaled = read_number(number["digits"] + (number["scale"] or ""))
    if scaled is None:
        return None
    before = text[max(number.start() - REACH, 0) : number.start()]
    hedge = Hedge.EXACT
    is_gain = bool(_GAIN_BEFORE.search(before))
    if hedged := _HEDGE.search(before):
        hedge, before = Hedge[str(hedged.lastgroup)], before[: hedged.start()]
    unit = "×" if before.endswith("factor of ") else _UNITS.get(number["unit"], number["unit"] or "")
    is_gain = is_gain or unit == "×" or bool(_GAIN_BEFORE.search(before) or _GAIN_AFTER.match(text, number.end()))
    is_gain = is_gain or (before.endswith(" costs ") and not number["scale"] and unit in ("", "%"))
    is_gain = is_gain or bool(_POINTS.match(text, number.end()) and not _LEVEL_BEFORE.search(before))
    is_gain = is_gain or (before.endswith("margin (") and not re.search(r"^[^)]*\d\.\d", text[number.end() :]))
    digits = Decimal(number["digits"].replace(",", ""))
    return Quantity(*number.span(), number["digits"], digits, scaled.value, unit, hedge, is_gain)
