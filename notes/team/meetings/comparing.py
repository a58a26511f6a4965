"""Readings of one paper, question by question. The number of queries does not depend on how many there are."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.utils.safestring import SafeString

from notes.passes.checklists.models import Checklist
from notes.passes.highlights.models import Highlight, Stance
from notes.passes.highlights.places import letters
from notes.passes.method.checklists import RATINGS
from notes.passes.method.passes import PASSES
from notes.passes.method.prompts import PROMPTS, VERDICTS
from notes.passes.reading.models import Answer, Reading
from notes.writing.texts.filling import show_texts
from notes.writing.texts.models import Text
from readings.papers.models import Exhibit
from readings.teams.access import Viewer

# Choices that take no side.
UNDECIDED = {"", PROMPTS["correctness"].choices["unknown"], Stance.UNSURE.label}
# Fewer letters may lie inside another claim by chance.
SHORTEST_EXCERPT = 20
COMPARED_SLOTS = r"^(answer|check|highlight)\."


@dataclass(frozen=True)
class Position:
    reading: Reading
    choice: str
    html: SafeString

    @property
    def is_empty(self) -> bool:
        return not (self.choice or self.html)


@dataclass(frozen=True)
class Topic:
    section: str
    label: str
    # One for each reading, in the same order in all topics.
    positions: list[Position]
    claim: Highlight | None = None
    exhibit: Exhibit | None = None

    @cached_property
    def sides(self) -> list[tuple[str, list[Position]]]:
        """Each choice with those who made it, the most common first."""
        by_choice = defaultdict(list)
        for position in self.positions:
            if position.choice:
                by_choice[position.choice].append(position)
        return sorted(by_choice.items(), key=lambda side: -len(side[1]))

    @property
    def disputed(self) -> bool:
        return sum(choice not in UNDECIDED for choice, _ in self.sides) > 1


class Comparison:
    """For readings that the viewer is known to see."""

    def __init__(self, viewer: Viewer, readings: Iterable[Reading]) -> None:
        self.viewer = viewer
        self.readings = list(readings)

    @cached_property
    def highlights(self) -> list[Highlight]:
        return list(Highlight.objects.filter(reading__in=self.readings).marked())

    @cached_property
    def topics(self) -> list[Topic]:
        """All that anyone answered, in the order of the passes."""
        verdicts = {reading.pk: (VERDICTS.get(reading.verdict, ""), "") for reading in self.readings}
        topics = [
            *self._prompts(1),
            *self._prompts(2),
            *self._checklists(),
            *self._claims(),
            *self._prompts(3),
            Topic("Verdict", "Useful to me", self._positions(verdicts)),
        ]
        return [topic for topic in topics if not all(position.is_empty for position in topic.positions)]

    @property
    def disagreements(self) -> list[Topic]:
        return [topic for topic in self.topics if topic.disputed]

    @property
    def undisputed(self) -> list[Topic]:
        return [topic for topic in self.topics if not topic.disputed]

    def html(self, reading_id: UUID, slot: str) -> SafeString:
        return self._texts.get((reading_id, slot), SafeString())

    @cached_property
    def _texts(self) -> dict[tuple[UUID, str], SafeString]:
        written = Text.objects.filter(scope_id__in=[each.pk for each in self.readings], slot__regex=COMPARED_SLOTS)
        texts = [text for text in written if text.body.strip()]
        shown = show_texts(self.viewer, texts)
        return {(text.scope_id, text.slot): html for text, html in zip(texts, shown, strict=True)}

    def _positions(self, said: Mapping[UUID, tuple[str, str]]) -> list[Position]:
        """`said` has, by reading, the choice and the slot of the words beside it."""
        pairs = ((reading, *said.get(reading.pk, ("", ""))) for reading in self.readings)
        return [Position(reading, choice, self.html(reading.pk, slot)) for reading, choice, slot in pairs]

    @cached_property
    def _choices(self) -> dict[tuple[UUID, str], str]:
        answers = Answer.objects.filter(reading__in=self.readings).values_list("reading_id", "prompt", "choice")
        return {(reading_id, prompt): choice for reading_id, prompt, choice in answers}

    def _prompts(self, number: int) -> Iterator[Topic]:
        for key, prompt in PROMPTS.items():
            if prompt.pass_number == number:
                chosen = {each.pk: self._choices.get((each.pk, key), "") for each in self.readings}
                said = {pk: (prompt.choices.get(choice, ""), prompt.slot) for pk, choice in chosen.items()}
                yield Topic(f"Pass {number}: {PASSES[number].name}", prompt.label, self._positions(said))

    def _checklists(self) -> Iterator[Topic]:
        said: defaultdict[tuple[Exhibit, str], dict[UUID, tuple[str, str]]] = defaultdict(dict)
        picked = Checklist.objects.filter(reading__in=self.readings, picked=True).select_related("exhibit")
        for checklist in picked.order_by("exhibit__page", "exhibit__kind", "exhibit__label", "kind"):
            for question, slot, rating, _ in checklist.rows:
                said[checklist.exhibit, question.label][checklist.reading_id] = (RATINGS.get(rating, ""), slot)
        for (exhibit, label), answers in said.items():
            yield Topic("Checklists", f"{exhibit.name}: {label}", self._positions(answers), exhibit=exhibit)

    def _claims(self) -> Iterator[Topic]:
        for same in _same_claims(each for each in self.highlights if each.is_claim):
            claim = max(same.values(), key=lambda each: len(each.quote))
            name = f"claim on page {claim.page}" if claim.page else "claim"
            kinds = {pk: (each.get_kind_display(), each.slot) for pk, each in same.items()}
            yield Topic("Claims", f"The kind of a {name}", self._positions(kinds), claim)
            stances = {pk: (each.get_stance_display(), "") for pk, each in same.items()}
            belief = Topic("Claims", f"Belief in a {name}", self._positions(stances), claim)
            if belief.disputed:
                yield belief


def _same_claims(claims: Iterable[Highlight]) -> list[dict[UUID, Highlight]]:
    """Groups, each by reading. Two readers seldom select the very same words, so one's may lie within the other's."""
    groups: list[tuple[str, dict[UUID, Highlight]]] = []
    spelled = sorted(((letters(claim.quote), claim) for claim in claims), key=lambda pair: -len(pair[0]))
    for words, claim in spelled:
        for longest, group in groups if words else ():
            alike = words == longest or (len(words) >= SHORTEST_EXCERPT and words in longest)
            if alike and claim.reading_id not in group:
                group[claim.reading_id] = claim
                break
        else:
            groups.append((words, {claim.reading_id: claim}))
    return sorted((group for _, group in groups), key=lambda group: min(each.page or 0 for each in group.values()))
