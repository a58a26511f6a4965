"""A template taken apart: the headings that a draft begins with, and the prompts that are only shown under them."""

from dataclasses import dataclass
from functools import lru_cache

from notes.evidence.critique.blocks import BARE, Block, Kind, split_blocks
from notes.evidence.critique.masking import FILLER, mask
from notes.evidence.critique.parts import Part, part_titled, split_number


@dataclass(frozen=True)
class Section:
    heading: str  # its line of Markdown; empty for what stands above the first heading
    prompt: str
    starter: str  # a table or a block to fill in, which is written on request

    @property
    def part(self) -> Part | None:
        return part_titled(split_number(self.heading)[1])


@lru_cache(maxsize=16)
def sections(template: str) -> tuple[Section, ...]:
    masked, lines = mask(template), template.split("\n")
    blocks = split_blocks(masked.lines)
    ends = [*(block.line - 1 for block in blocks[1:]), len(lines)]
    found: list[tuple[str, list[str], list[str]]] = [("", [], [])]
    for block, end in zip(blocks, ends, strict=False):
        source = lines[block.line - 1 : end]
        if block.kind is Kind.HEADING and block.level < BARE:
            underlined = not source[0].startswith("#")
            found.append((f"{'#' * min(block.level, 2)} {source[0]}" if underlined else source[0], [], []))
        elif _is_to_fill_in(block):
            found[-1][2].append("\n".join(source).strip())
        elif words := masked.read(block.text):
            found[-1][1].append(words)
    return tuple(
        Section(heading.strip(), "\n".join(prompts), "\n\n".join(starters))
        for heading, prompts, starters in found
        if heading or prompts or starters
    )


def headings_only(template: str) -> str:
    """Each heading has a line to write on."""
    return "\n".join(f"{section.heading}\n\n" if section.heading else "\n" for section in sections(template))[:-1]


def _is_to_fill_in(block: Block) -> bool:
    return block.kind is Kind.TABLE or FILLER in block.text
