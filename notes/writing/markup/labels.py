r"""What `\eqref` and `\ref` stand for."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from notes.writing.markup.numbering import ARGUMENT, Number
from notes.writing.markup.spoken import spoken

REFERENCE = r"\\(eq)?ref\s*\{([^{}\n]{1,100})\}"
_ALONE = re.compile(rf"(~?){REFERENCE}")
_IN_A_FORMULA = re.compile(rf"{REFERENCE}|\\(?:text(?!color|style)[a-z]*|mbox|tag\*?)\s*{ARGUMENT}|\\.", re.DOTALL)
_SPECIAL = re.compile(r"[\\^~$%#&_]")


@dataclass(frozen=True)
class Citation:
    """A reference that stands in prose, or is a whole formula."""

    label: str
    number: Number | None
    bracketed: bool
    tied: bool  # by a tilde, to the word before it

    @property
    def words(self) -> str:
        number = spoken(self.number.tex) if self.number else f"?? {self.label}"
        return f"({number})" if self.bracketed else number

    @property
    def space(self) -> str:
        return "\xa0" * self.tied


class Labels:
    """As in LaTeX, the last of two equal labels counts. A number serves as its own label."""

    def __init__(self, numbers: Iterable[Number]) -> None:
        numbers = list(numbers)
        self._numbers = {number.tex: number for number in reversed(numbers)}
        self._numbers |= {label: number for number in numbers for label in number.labels}

    def __contains__(self, label: str) -> bool:
        return label in self._numbers

    def citation(self, tex: str) -> Citation | None:
        if not (alone := _ALONE.fullmatch(tex)):
            return None
        return Citation(label := alone[3].strip(), self._numbers.get(label), bool(alone[2]), bool(alone[1]))

    def filled(self, tex: str) -> str:
        """The formula with a number for each reference."""

        def number(reference: re.Match[str]) -> str:
            found = self._numbers.get(label := reference[2].strip())
            words = re.sub(REFERENCE, "??", found.tex) if found else f"?? {_SPECIAL.sub('-', label)}"
            return f"({words})" if reference[1] else words

        def fill(found: re.Match[str]) -> str:
            return rf"\text{{{number(found)}}}" if found[2] else re.sub(REFERENCE, number, found[0])

        return _IN_A_FORMULA.sub(fill, tex) if "ref" in tex else tex


def cited_in(tex: str) -> list[str]:
    return [reference[2].strip() for reference in re.finditer(REFERENCE, tex)]
