"""What a sentence says that a symbol stands for, and how that is worded in a table of notation."""

import re
from dataclasses import dataclass
from enum import IntEnum

from readings.maths.english import is_generic
from readings.maths.phrases import Piece
from readings.maths.sentences import Sentences

POINTING = re.compile(r"^(?:this|these|those|each|every|our|its|their|both|the two|two) (?!of |the )", re.IGNORECASE)
INDEFINITE = re.compile(r"^(?:any|some|another) (?=(?P<vowel>[aeio])?)", re.IGNORECASE)
FOOTNOTE_MARK = re.compile(r"(?<=[a-z]{4})\d\b")
OPENING_CAPITAL = re.compile(r"(?:The|An?)(?= )|[A-Z][a-z]+(?= (?![A-Z][a-z])|-[a-z]|$)")


class Force(IntEnum):
    """How plainly a wording defines."""

    SHOWN = 0  # "let x = y + 1"
    HINTED = 1  # "n bits"
    NAMED = 2  # "the learning rate x"
    STATED = 3  # "where x is the learning rate"


@dataclass(frozen=True)
class Meaning:
    """Without `pieces`, the sentence introduces the symbol but no words of it are surely the symbol's name."""

    force: Force
    pieces: tuple[Piece, ...] = ()

    def line(self, sentences: Sentences) -> str:
        line = " ".join(piece if isinstance(piece, str) else sentences.line(*piece) for piece in self.pieces)
        if (word := OPENING_CAPITAL.match(line)) and not sentences.is_proper(word[0]):
            line = line[0].lower() + line[1:]
        line = POINTING.sub("the ", FOOTNOTE_MARK.sub("", line))
        return INDEFINITE.sub(lambda found: "" if line.endswith("s") else "an " if found["vowel"] else "a ", line)

    def legible(self, sentences: Sentences) -> "Meaning":
        """A meaning with a garbled formula is worse than none."""
        extents = (piece for piece in self.pieces if not isinstance(piece, str))
        return Meaning(self.force) if any(sentences.is_garbled(*extent) for extent in extents) else self

    def is_generic(self, text: str) -> bool:
        return is_generic(" ".join(piece if isinstance(piece, str) else text[slice(*piece)] for piece in self.pieces))


UNNAMED = Meaning(Force.SHOWN)
