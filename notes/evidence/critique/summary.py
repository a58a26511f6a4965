"""A summary as the checks see it: its blocks, each in its part, and its sentences."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from notes.evidence.critique.blocks import BARE, RUN_IN, Block, Kind, split_blocks
from notes.evidence.critique.masking import EmbeddedResults, Masked, mask
from notes.evidence.critique.parts import BORROWED, BY_NUMBER, Part, part_titled, split_number
from notes.evidence.critique.template import DEFAULT_TEMPLATE
from readings.sources.folding import letters_and_digits

_SENTENCE_END = re.compile(r"[.!?][*_\"”’')\]]{0,4}\s+")
_ABBREVIATION = re.compile(
    r"\b(?:e\.g|i\.e|vs|al|eqn?s?|figs?|secs?|tab|cf|approx|resp|std|dev|avg|acc|w\.r\.t)$", re.I
)
_LINK_BACK = re.compile(r"\((?:.{1,200}, )?\[p\. \d+\]\)\.?")
_PLACEHOLDER = re.compile(
    r"[\W_]*(?:(?:to-?do|tb[acd]|fixme|lorem ipsum)\b.*|to be (?:written|done|added|decided)[\W_]*|xxx+[\W_]*)"
    r"|[*_]*(?:\[[^\[\]]*\]|\{\{.*\}\}|<[^:<>]*>)[*_.]*|[-–—….?_*\s]*",
    re.I | re.S,
)


@dataclass(frozen=True)
class Sentence:
    text: str  # as it is read: formulas spelt out, emphasis and line breaks gone
    line: int
    block: Block


@dataclass
class Summary:
    masked: Masked
    blocks: list[Block]  # what the writer wrote: no headings, and nothing that is left over from the template
    headings: dict[Part, Block]
    all_blocks: list[Block]

    def within(self, part: Part) -> list[Block]:
        return [block for block in self.blocks if block.part is part]

    def text_of(self, part: Part) -> str:
        return " ".join(self.masked.read(block.text) for block in self.within(part))

    @cached_property
    def embeds(self) -> list[EmbeddedResults]:
        """The results tables that are embedded among the results."""
        lines = {block.line + offset for block in self.within(Part.RESULTS) for offset in range(len(block.lines))}
        return [embed for embed in self.masked.embeds if embed.line in lines]

    @cached_property
    def sentences(self) -> list[Sentence]:
        """The writer's own sentences, so none from quotations or tables."""
        quoted = {id(block) for pair in pairwise(self.blocks) if self._quotes_an_equation(*pair) for block in pair}
        own = (block for block in self.blocks if id(block) not in quoted)
        prose = (block for block in own if block.kind in (Kind.PARAGRAPH, Kind.ITEM))
        return [sentence for block in prose for sentence in self._split(block)]

    def beside(self, index: int, step: int) -> str:
        """The sentence before (-1) or after (1) the one at `index`, if it is in the same paragraph."""
        for other in self.sentences[max(index + step, 0) : index + step + 1]:
            if other.block.paragraph == self.sentences[index].block.paragraph:
                return other.text
        return ""

    def _quotes_an_equation(self, block: Block, following: Block) -> bool:
        return self.masked.is_display_only(block.text) and bool(_LINK_BACK.fullmatch(following.text))

    def _split(self, block: Block) -> Iterator[Sentence]:
        text, start, line = block.text, 0, block.line
        ends = [
            end.end()
            for end in _SENTENCE_END.finditer(text)
            if not _ABBREVIATION.search(text, max(end.start() - 7, 0), end.start())
        ]
        for end in [*ends, len(text)]:
            if said := self.masked.read(text[start:end]):
                yield Sentence(said, line, block)
            line += text.count("\n", start, end)
            start = end


def parse(source: str, template: str = DEFAULT_TEMPLATE) -> Summary:
    """Reads Markdown or plain text. Lines that still stand as in `template` don't count as written."""
    masked = mask(source)
    blocks = split_blocks(masked.lines)
    headings = _find_headings(blocks)
    borrowed = _assign_parts(blocks, headings)
    prompts = _prompts(template) | _prompts(DEFAULT_TEMPLATE)
    written = [
        block
        for block in blocks
        if block.kind is not Kind.HEADING and id(block) not in borrowed and _is_written(block, masked, prompts)
    ]
    _number_paragraphs(written, masked)
    return Summary(masked, written, headings, blocks)


def _find_headings(blocks: list[Block]) -> dict[Part, Block]:
    """Each part's heading. Those on the level that most parts use come first, so a subheading takes no part's place."""
    titled = [(block, *split_number(block.text)) for block in blocks if block.kind is Kind.HEADING]
    titled = [(block, number, title) for block, number, title in titled if "." not in number]
    levels = Counter(level for level, part in {(block.level, part_titled(title)) for block, _, title in titled} if part)
    main = min(levels, key=lambda level: (-levels[level], level), default=None)
    on_main = [entry for entry in titled if main is None or entry[0].level == main]
    guesses = [
        *((block, part_titled(title)) for block, number, title in on_main if number),
        *((block, part_titled(title)) for block, _, title in on_main),
        *((block, part_titled(title, loosely=True)) for block, _, title in on_main),
        *((block, BY_NUMBER.get(number)) for block, number, title in on_main if not part_titled(title)),
        *((block, part_titled(title)) for block, _, title in titled if not title.startswith("summary")),
    ]
    headings: dict[Part, Block] = {}
    for block, part in guesses:
        if part and part not in headings and block.part is None:
            headings[part], block.part = block, part
    return headings


def _assign_parts(blocks: list[Block], headings: dict[Part, Block]) -> set[int]:
    """Gives each block the part that it stands in, and returns the ids of those that are somebody else's words."""
    borrowed: set[int] = set()
    part: Part | None = None
    is_borrowed = False
    for block in blocks:
        if block.kind is Kind.HEADING:
            number, title = split_number(block.text)
            is_borrowed = bool(BORROWED.fullmatch(title))
            is_sibling = part and block.level <= headings[part].level and "." not in number
            if block.part:
                part = block.part
            elif is_borrowed or (is_sibling and block.level < BARE):
                part = part_titled(title)
            if block.part or block.level != RUN_IN:
                continue
        block.part = part
        if is_borrowed:
            borrowed.add(id(block))
    return borrowed


def is_prompt(text: str, template: str) -> bool:
    """Whether plain text is a line or paragraph of this template, or of the default one."""
    return _key(text) in _prompts(template) | _prompts(DEFAULT_TEMPLATE)


def _key(text: str) -> str:
    return letters_and_digits(text).casefold()


@lru_cache(maxsize=16)
def _prompts(template: str) -> frozenset[str]:
    masked = mask(template)
    blocks = [block for block in split_blocks(masked.lines) if block.kind is not Kind.HEADING]
    return frozenset(_key(masked.read(text)) for block in blocks for text in (block.text, *block.lines)) - {""}


def _is_written(block: Block, masked: Masked, prompts: frozenset[str]) -> bool:
    if block.kind is Kind.TABLE:
        filled = any(not _PLACEHOLDER.fullmatch(cell) for row in block.rows[1:] for cell in row.cells)
        return filled and _key(masked.read(block.text)) not in prompts
    keys = [_key(masked.read(line)) for line in block.lines]
    if "".join(keys) in prompts:
        return False
    # The writer may have begun right under the prompt.
    block.lines = ["" if key in prompts else line for key, line in zip(keys, block.lines, strict=True)]
    return not _PLACEHOLDER.fullmatch(block.text.strip())


def _number_paragraphs(blocks: list[Block], masked: Masked) -> None:
    """A displayed formula, a table or a list belongs to the paragraph that leads into it."""
    number, previous = 0, None
    for block in blocks:
        follows_on = previous is not None and previous.part is block.part
        in_list = block.kind is Kind.ITEM and previous and (previous.kind is Kind.ITEM or previous.text.endswith(":"))
        if not (follows_on and (in_list or masked.is_display_only(block.text))):
            number += 1
        block.paragraph, previous = number, block
