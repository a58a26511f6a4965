"""What passes 1 and 2 have already said, sorted under the steps of the plan that it bears on."""

import re
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from django.utils.safestring import SafeString, mark_safe

from notes.passes.highlights.models import Highlight, Kind
from notes.passes.highlights.places import letters
from notes.passes.method.prompts import PROMPTS, Prompt
from notes.passes.reading.worksheet import Worksheet

# By step: the answers, and then the marked passages under their heading.
ANSWERS = {
    "contribution": ("sentence", "contributions"),
    "mathematics": ("correctness",),
    "architecture": ("category",),
    "experiments": ("argument",),
    "guidance": ("doubts",),
    "adaptation": ("limitations",),
}
PASSAGES = {
    "contribution": ("What the authors believe", (Kind.BELIEVED, Kind.SPECULATED)),
    "experiments": ("What the authors measured", (Kind.MEASURED,)),
    "guidance": ("Passages in doubt", (Kind.DOUBT,)),
    "adaptation": ("Limitations in the paper", (Kind.LIMITATION,)),
}
MOST_ON_SCREEN = 8
# The pass that asked the question may be on the same page, with the same footnotes.
_FOOTNOTE_ID = re.compile(r'(<(?:a|li)\b[^<>]*?) id="[^"]*"')


@dataclass(frozen=True)
class Answer:
    prompt: Prompt
    choice: str
    worksheet: Worksheet

    @property
    def body(self) -> str:
        return self.worksheet.body(self.prompt.slot).strip()

    @property
    def html(self) -> SafeString:
        return mark_safe(_FOOTNOTE_ID.sub(r"\1", self.worksheet.html(self.prompt.slot)))


@dataclass(frozen=True)
class Groundwork:
    answers: list[Answer]
    heading: str
    passages: list[Highlight]

    def __bool__(self) -> bool:
        return bool(self.answers or self.passages)

    @property
    def first_passages(self) -> list[Highlight]:
        return self.passages[:MOST_ON_SCREEN]

    @property
    def more(self) -> int:
        return len(self.passages[MOST_ON_SCREEN:])


class Earlier:
    def __init__(self, worksheet: Worksheet) -> None:
        self.worksheet = worksheet

    def __getitem__(self, step: str) -> Groundwork:
        answers = [answer for key in ANSWERS[step] if (answer := self._answer(key)).choice or answer.body]
        heading, kinds = PASSAGES.get(step, ("", ()))
        return Groundwork(answers, heading, [each for each in self._passages if each.kind in kinds])

    @property
    def digest(self) -> str:
        """It changes when there is something else to show."""
        answers = [self._answer(key) for keys in ANSWERS.values() for key in keys]
        said = [(answer.choice, answer.body) for answer in answers]
        marked = [(each.pk, each.kind, each.to_check) for each in self._passages]
        return sha256(repr((said, marked)).encode()).hexdigest()[:16]

    def _answer(self, key: str) -> Answer:
        prompt = PROMPTS[key]
        return Answer(prompt, prompt.choices.get(self.worksheet.choices.get(key, ""), ""), self.worksheet)

    @cached_property
    def _passages(self) -> list[Highlight]:
        """Less the doubts that are settled, and the claims that only repeat a line of the contributions."""
        marked = self.worksheet.reading.highlights.filter(
            kind__in=[kind for _, each in PASSAGES.values() for kind in each]
        )
        marked = marked.exclude(kind=Kind.DOUBT, settled=True).defer("prefix", "suffix", "boxes")
        contributions = letters(self._answer("contributions").body)
        return [each for each in marked if not (each.own_words and letters(each.quote) in contributions)]
