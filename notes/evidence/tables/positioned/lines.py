"""Words gathered into phrases and lines, and the rules that part them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from notes.evidence.tables.numbers import State, read_cell
from notes.evidence.tables.positioned.words import Word
from readings.pdf.geometry import Rect, union

SAME_LINE_EMS = 0.3
# Wider than a space between words, narrower than the gap between columns.
MIN_GAP_EMS, MAX_GAP_EMS = 0.375, 0.52
NARROWLY_SPACED = re.compile(r"(?i)times|nimbus(?!mon)|termes|helvet|arial|minion|libertine|pal[al]|stix")
PREFIX = re.compile(r"(?i)\b(?:semi|self|non|multi|fine|zero|few|cross)-$")
TYPEWRITTEN = re.compile(r"(?i)mono|nimbusmon|courier|cmtt|sftt|inconsolata|txtt")
TYPEWRITTEN_GAP_EMS = 0.65
LIKE_A_NUMBER = re.compile(r"[-−+±↑↓(\[]*\s?(?:\d*[.,]\d+[^A-Za-z]*[a-z]{0,3}|\d+(?:\s?[±%()↑↓][^A-Za-z]*)?)")
ENDS_A_MEASURE = re.compile(r"\d\.\d+(?: ?(?:dB|[mµ]?s|[mc]m|[kKMGB]B?))?[%)*†]*$|× ?\d+$")
GLUE = ("±", "·", "⋅", "/")
SIZE = re.compile(r"\(?(?:[\d.]+ ?[kKM]|\d{1,3}(?:,\d{3})+)\)?|[-–—]")
FULL_RULE_SHARE = 0.88
TICKS, CROSSES = "✓✔√☑", "✗✘×✕✖"


@dataclass(frozen=True, eq=False)
class Phrase:
    """Words that belong together, in the order in which they are read. They may stand on several lines."""

    words: tuple[Word, ...]

    def __add__(self, other: "Phrase") -> "Phrase":
        return Phrase(self.words + other.words)

    @cached_property
    def text(self) -> str:
        text = self.words[0].text
        for before, word in pairwise(self.words):
            if word.slanted or word.baseline - before.baseline > 0.6 * word.size:
                is_joined = bool(re.search(r"\w[-/]$", text))
                if re.search(r"[a-z]-$", text) and word.text[0].islower() and not PREFIX.search(text):
                    text = text[:-1]
            else:
                is_joined = abs(word.rect.x0 - before.rect.x1) < 0.08 * word.size
            text += word.text if is_joined else f" {word.text}"
        return re.sub(r"(?<=\d) ?([·⋅×]) ?(?=10[⁰¹²³⁴-⁹⁻])", r"\1", text)

    @cached_property
    def rect(self) -> Rect:
        return union(word.rect for word in self.words)

    @property
    def size(self) -> float:
        return self.words[0].size

    @property
    def baseline(self) -> float:
        return (self.words[0].baseline + self.words[-1].baseline) / 2

    @property
    def lead(self) -> Word:
        """The word whose type is the phrase's."""
        return next((word for word in self.words if re.search(r"\w", word.text)), self.words[0])

    @property
    def is_number(self) -> bool:
        return is_number(self.text)

    @property
    def is_value(self) -> bool:
        """A number, or what stands for the lack of one."""
        return self.is_number or read_cell(self.text).state is State.EMPTY or self.text in TICKS + CROSSES


def joined(phrases: Iterable[Phrase]) -> Phrase:
    return Phrase(tuple(word for phrase in phrases for word in phrase.words))


def is_number(text: str) -> bool:
    """By its looks, whether or not its value can be read."""
    return bool(read_cell(text).numbers or LIKE_A_NUMBER.fullmatch(text))


@dataclass(eq=False)
class Line:
    phrases: list[Phrase]
    baseline: float

    @property
    def rect(self) -> Rect:
        return union(phrase.rect for phrase in self.phrases)

    @property
    def text(self) -> str:
        return " ".join(phrase.text for phrase in self.phrases)

    @property
    def is_alone(self) -> bool:
        return len(self.phrases) == 1

    @property
    def is_of_sizes(self) -> bool:
        """Counts of examples. Millions alone would sooner be the sizes of models, which tell them apart."""
        has_thousands = bool(re.search("[kK,]", self.text))
        return has_thousands and not self.is_alone and all(SIZE.fullmatch(each.text) for each in self.phrases)


@dataclass(frozen=True)
class Ruling:
    """The rules of a table whose words fill `extent` and are of about one `size`."""

    across: list[Rect]
    down: list[Rect]
    strokes: list[Rect]
    shades: list[Rect]
    size: float
    extent: Rect

    def between(self, upper: float, lower: float) -> list[Rect]:
        """The rules between two baselines."""
        return [rule for rule in self.across if upper < rule.y0 < lower - 0.3 * self.size]

    def parts(self, upper: float, lower: float, at: Rect) -> bool:
        """Whether a rule between two baselines passes over this stretch of the width."""
        return any(rule.x0 < at.centre < rule.x1 for rule in self.between(upper, lower))

    def share(self, upper: float, lower: float) -> float:
        """How much of the table's width is ruled between two baselines, counting the gaps between short rules."""
        rules = self.between(upper, lower)
        return max(union(rules).shared_width(self.extent), 0) / max(self.extent.width, 1) if rules else 0

    def is_full(self, upper: float, lower: float) -> bool:
        return self.share(upper, lower) > FULL_RULE_SHARE

    def is_shaded_apart(self, upper: float, lower: float) -> bool:
        """Whether one of two lines lies on a band of colour that the other is not on."""
        heights = upper - 0.3 * self.size, lower - 0.3 * self.size
        apart = [each for each in self.shades if (each.y0 < heights[0] < each.y1) != (each.y0 < heights[1] < each.y1)]
        return bool(apart) and union(apart).width > FULL_RULE_SHARE * self.extent.width

    def walls(self, baseline: float) -> list[float]:
        """Where vertical rules cross a line."""
        return sorted(rule.x0 for rule in self.down if rule.y0 < baseline - 0.3 * self.size < rule.y1)


def read_lines(words: list[Word], ruling: Ruling) -> list[Line]:
    levels: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.baseline):
        if levels and word.baseline - levels[-1][len(levels[-1]) // 2].baseline < SAME_LINE_EMS * ruling.size:
            levels[-1].append(word)
        else:
            levels.append([word])
    baselines = [level[len(level) // 2].baseline for level in levels]
    levels = [sorted(level, key=lambda word: word.rect.x0) for level in levels]
    spaces = (
        _gap(a, b) for level in levels for a, b in pairwise(level) if a.text[-1].isalpha() and b.text[0].isalpha()
    )
    space = min((gap for gap in spaces if gap > 0.2), default=MAX_GAP_EMS)
    widest = min(max(1.5 * space, MIN_GAP_EMS), MAX_GAP_EMS)
    return [Line(_phrases(level, ruling.walls(at), widest), at) for level, at in zip(levels, baselines, strict=True)]


def _gap(before: Word, after: Word) -> float:
    return (after.rect.x0 - before.rect.x1) / max(before.size, after.size)


def _phrases(words: list[Word], walls: list[float], widest: float) -> list[Phrase]:
    phrases = [Phrase((words[0],))]
    for word in words[1:]:
        last = phrases[-1].words[-1]
        is_walled = any(last.rect.x1 - 1 < wall < word.rect.x0 + 1 for wall in walls)
        if not is_walled and _goes_on(phrases[-1], word, widest):
            phrases[-1] += Phrase((word,))
        else:
            phrases.append(Phrase((word,)))
    return phrases


def is_glued(before: Word, after: Word) -> bool:
    is_power = "×" in (before.text, after.text) and _gap(before, after) < 0.3
    return is_power or ((before.text.endswith(GLUE) or after.text.startswith(GLUE)) and before.text != after.text)


def _goes_on(phrase: Phrase, word: Word, widest: float) -> bool:
    last = phrase.words[-1]
    gap = _gap(last, word)
    if last.text[0] == word.text[0] == "±":
        return False
    if gap < 1 and is_glued(last, word):
        return True
    if TYPEWRITTEN.search(last.font) and TYPEWRITTEN.search(word.font):
        widest = TYPEWRITTEN_GAP_EMS
    elif NARROWLY_SPACED.search(last.font + word.font):
        widest = MIN_GAP_EMS
    if gap >= widest:
        return False
    if phrase.is_number and phrase.text[0] + last.text[-1] + word.text[0] in ("()(", "[]["):
        return False
    starts_a_number = word.text[0] in "<>≤≥" or (re.match(r"\.?\d", word.text) and is_number(word.text))
    is_thousands = gap < 0.35 and re.fullmatch(r"\d{1,3} \d{3}", f"{last.text} {word.text}")
    tail = " ".join(each.text for each in phrase.words[-2:])
    ends_a_number = phrase.is_number or bool(
        ENDS_A_MEASURE.search(tail) and re.fullmatch(r"\d+\.\d[^A-Za-z]*", word.text)
    )
    is_another = starts_a_number and ends_a_number and last.text[-1] not in ",;×-–" and not is_thousands
    return gap < 0.08 or not is_another
