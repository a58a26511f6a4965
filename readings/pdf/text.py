"""Joins lines into running text whose every stretch can be traced back to the page."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise

from readings.pdf.layout import Page
from readings.pdf.lines import Line
from readings.pdf.model import Box, Mention
from readings.sources.folding import decomposed, letters_and_digits
from readings.sources.identifiers import DOI_PREFIX

# Digits after the stop are a footnote's mark, unless the stop is the decimal point of "28.4 BLEU".
SENTENCE_END = re.compile(r"(?!(?<=\d)\.\d)[.?!][”’\")]?\d{0,2} (?=[A-Z“\"(\[•])|\n")
ABBREVIATION = re.compile(
    r"(?:\b(?:al|e\.g|i\.e|cf|vs|Figs?|Eqn?s?|Secs?|Tabs?|Alg|Refs?|No|resp|Dr|Prof)|[ (.][A-Z])$"
)
LINK_AT_END = re.compile(rf"(?:https?:|www\.|\b{DOI_PREFIX}|doi: ?10\.|doi\.org)\S*$", re.IGNORECASE)
COMPOUND_ENDS = ("aware", "based", "dependent", "driven", "free", "level", "specific")
MAX_LINK_CHARACTERS = 300
MAX_SENTENCE_CHARACTERS = 700
ABBREVIATION_REACH_CHARACTERS = 6
MAX_SYLLABLE_LETTERS = 3  # a piece this short may be a word by chance, as "for" is in "for-mat"


def plain(text: str) -> str:
    """Letters and digits alone, for comparing."""
    return letters_and_digits(decomposed(text))


def continues_link(link: str, following: str) -> bool:
    word = following.partition(" ")[0]
    if re.match(r"https?:|www\.|doi:|url:|arXiv|\(", word, re.IGNORECASE):
        return link.endswith(("=", "//"))
    if link[-1] == ".":
        return bool(re.match(r"[a-z]|\d+[^\d.,]|\d+\.\S|\d{5}|\w+[/.]\w", following))
    # Some packages break a link anywhere. The rest of it then looks like no word.
    return link[-1] in "/-_:=" or (
        link[-1].isalnum() and bool(re.search(r"^[./_-]\w|\w[/_=]|[a-z\d][.-]\w.*\.$", word))
    )


class Joiner:
    """Decides what a line break stood for, by how the paper spells the same words elsewhere."""

    def __init__(self, lines: Iterable[Line]) -> None:
        # Words broken at a line's end say nothing about spelling, so they are left out.
        text = re.sub(r"(?<!\S)\S*-\n\S*", " ", "\n".join(line.text for line in lines).lower())
        self.words = set(re.findall(r"\w+(?:-\w+)*", text))
        self.words |= {f"{a}-{b}" for word in self.words if "-" in word for a, b in pairwise(word.split("-"))}

    def before(self, text: str, following: str) -> str:
        """A line's text as it should stand before the next line's."""
        last = text.rpartition(" ")[2]
        if LINK_AT_END.search(last):
            return text if continues_link(last, following) else text + " "
        if re.search(r"(?:arXiv:|abs/)(?:\d{4}\.)?$|\w[–—]$", last):
            return text
        if not last.endswith("-") or len(last) == 1:
            return text + " "
        head, tail = re.search(r"[^\W\d_]{1,40}(?=-$)", last), re.match(r"[^\W\d_]+", following)
        if not head or not tail:
            return text
        first, second = head[0].lower(), tail[0].lower()
        if first + second in self.words:
            return text[:-1]
        new_word = tail[0][0].isupper() and not head[0].isupper()
        two_words = min(len(first), len(second)) > MAX_SYLLABLE_LETTERS and first in self.words and second in self.words
        is_compound = f"{first}-{second}" in self.words or two_words or second in COMPOUND_ENDS or first == "self"
        # TeX breaks a word that has a hyphen, such as "end-to-end", only at a hyphen.
        has_hyphen = "-" in last[:-1] or following.startswith("-", tail.end())
        is_compound = is_compound or (has_hyphen and first in self.words and second in self.words)
        return text if new_word or is_compound else text[:-1]

    def parts(self, texts: Sequence[str]) -> list[str]:
        """Each line's text as it stands in the whole."""
        parts, link = [], ""
        for text, following in pairwise(texts):
            # A line that lies wholly within a link does not show that it is one.
            opened = "" if " " in text else link
            parts.append(self.before(opened + text, following)[len(opened) :])
            last = (opened + parts[-1]).rpartition(" ")[2]
            link = last[:MAX_LINK_CHARACTERS] if LINK_AT_END.search(last) else ""
        return parts + list(texts[-1:])

    def join(self, texts: Sequence[str]) -> str:
        return "".join(self.parts(texts))

    def text_of(self, lines: Iterable[Line]) -> str:
        return self.join([line.text for line in lines])


class Flow:
    """Lines as one text. A newline stands where a paragraph surely ends."""

    def __init__(self, lines: list[Line], pages: list[Page], joiner: Joiner, openers: set[Line]) -> None:
        self.lines, self.pages = lines, pages
        self.starts = [0]
        parts = []
        for line, following in pairwise(lines):
            apart = line in openers or following in openers or ends_paragraph(line, following)
            parts.append(line.text + "\n" if apart else joiner.before(line.text, following.text))
            self.starts.append(self.starts[-1] + len(parts[-1]))
        self.text = "".join(parts) + (lines[-1].text if lines else "")

    @cached_property
    def sentence_starts(self) -> list[int]:
        ends = SENTENCE_END.finditer(self.text)
        real = (
            e
            for e in ends
            if e[0] == "\n"
            or not ABBREVIATION.search(self.text[max(e.start() - ABBREVIATION_REACH_CHARACTERS, 0) : e.start()])
        )
        return [0, *(end.end() for end in real), len(self.text) + 1]

    def place(self, start: int, end: int) -> tuple[int, tuple[Box, ...]]:
        """The page on which a stretch starts, and a box for each of its lines there."""
        first, last = bisect_right(self.starts, start) - 1, bisect_right(self.starts, end - 1) - 1
        page = self.pages[self.lines[first].page - 1]
        boxes = []
        for line, offset in zip(self.lines[first : last + 1], self.starts[first : last + 1], strict=True):
            if line.page == page.number:
                length = len(line.text)
                boxes.append(page.frame.box(line.part(min(max(start - offset, 0), length), min(end - offset, length))))
        return page.number, tuple(boxes)

    def mention(self, start: int, end: int) -> Mention:
        since = self.sentence_starts[bisect_right(self.sentence_starts, start) - 1]
        until = self.sentence_starts[bisect_right(self.sentence_starts, end - 1)]
        reach = MAX_SENTENCE_CHARACTERS // 2
        if until - since > MAX_SENTENCE_CHARACTERS:
            since, until = max(since, start - reach), min(until, end + reach)
        return Mention(" ".join(self.text[since:until].split()), *self.place(start, end))


PARAGRAPH_SIZE_CHANGE_SHARE = 0.08
MAX_FRAGMENT_CHARACTERS = 20  # the size of a line this short may be that of a formula or a script
PARAGRAPH_STEP_EMS = 2.6


def ends_paragraph(line: Line, following: Line) -> bool:
    if 0 in following.raised and line.text.endswith("."):  # the next footnote
        return True
    changes_size = abs(line.size - following.size) > PARAGRAPH_SIZE_CHANGE_SHARE * line.size
    if changes_size and min(len(line.text), len(following.text)) > MAX_FRAGMENT_CHARACTERS:
        return True
    return following.baseline - line.baseline > PARAGRAPH_STEP_EMS * line.size and following.text[0].isupper()
