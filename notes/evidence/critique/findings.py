"""What a check reports."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum


class Rule(StrEnum):
    EMPTY_SECTION = "empty-section"
    NO_QUESTION = "no-question"
    UNDEFINED_SYMBOL = "undefined-symbol"
    NO_MAGNITUDE = "no-magnitude"
    NO_BASELINE = "no-baseline"
    UNDEFINED_METRIC = "undefined-metric"
    NO_SPREAD = "no-spread"
    NOISE_AS_GAIN = "noise-as-gain"
    BAD_EQUATION_TAG = "bad-equation-tag"
    THIN_LIMITATIONS = "thin-limitations"
    COPIED_ABSTRACT = "copied-abstract"


@dataclass(frozen=True)
class Finding:
    rule: Rule
    line: int
    problem: str
    mend: str
    subject: str = ""  # the symbol, sentence or part that it is about
    dismissable: bool = True
    url: str = ""  # where it is mended, if that is not in the summary

    @property
    def message(self) -> str:
        return f"{self.problem} {self.mend}"

    @property
    def key(self) -> str:
        """Names the finding whatever its line, so that it stays dismissed while the text around it changes."""
        return hashlib.sha256(f"{self.rule} {self.subject}".encode()).hexdigest()[:16]
