"""What passes 1 and 2 have already said, sorted under the steps of the plan that it bears on."""

import re
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from django.db.models import Window
from django.db.models.functions import RowNumber
from django.utils.safestring import SafeString, mark_safe

from notes.passes.highlights.models import Highlight, Kind
from notes.passes.highlights.places import letters
from notes.passes.highlights.queries import key_equations_of
from notes.passes.method.plan import STEPS, Step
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
    has_more: bool

    def __bool__(self) -> bool:
        return bool(self.answers or self.passages)


class Earlier:
    """Each step gets its first `most` passages."""

    def __init__(self, worksheet: Worksheet, most: int = MOST_ON_SCREEN) -> None:
        self.worksheet = worksheet
        self.most = most

    @cached_property
    def by_step(self) -> list[tuple[Step, Groundwork]]:
        return [(step, self._groundwork(step.key)) for step in STEPS]

    def _groundwork(self, step: str) -> Groundwork:
        answers = [answer for key in ANSWERS[step] if (answer := self._answer(key)).choice or answer.body]
        if step == "mathematics":
            return Groundwork(answers, "Key equations", self._equations, has_more=False)
        heading, kinds = PASSAGES.get(step, ("", ()))
        marked = [each for each in self._passages if each.kind in kinds]
        contributions = letters(self._answer("contributions").body)
        # A claim may only repeat a line of the contributions.
        new = [each for each in marked[: self.most] if not (each.own_words and letters(each.quote) in contributions)]
        return Groundwork(answers, heading, new, len(marked) > self.most)

    @property
    def digest(self) -> str:
        """It changes when there is something else to show."""
        answers = [self._answer(key) for keys in ANSWERS.values() for key in keys]
        said = [(answer.choice, answer.body) for answer in answers]
        marked = [(each.pk, each.kind, each.to_check) for each in self._passages + self._equations]
        return sha256(repr((said, marked)).encode()).hexdigest()[:16]

    def _answer(self, key: str) -> Answer:
        prompt = PROMPTS[key]
        return Answer(prompt, prompt.choices.get(self.worksheet.choices.get(key, ""), ""), self.worksheet)

    @cached_property
    def _equations(self) -> list[Highlight]:
        return key_equations_of(self.worksheet.reading)

    @cached_property
    def _passages(self) -> list[Highlight]:
        """One more of each kind than a step can show, since a paper may have thousands. A settled doubt is left out."""
        kinds = [kind for _, kinds in PASSAGES.values() for kind in kinds]
        marked = self.worksheet.reading.highlights.filter(kind__in=kinds).exclude(kind=Kind.DOUBT, settled=True)
        order = ("own_words", "page", "created_at")
        ranked = marked.annotate(rank=Window(RowNumber(), partition_by="kind", order_by=order))
        return list(ranked.filter(rank__lte=self.most + 1).order_by(*order).defer("prefix", "suffix"))
