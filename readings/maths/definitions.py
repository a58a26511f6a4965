"""Finds the sentences that define symbols."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from readings.maths.atoms import atoms_of
from readings.maths.english import Vocabulary, is_plural
from readings.maths.heads import Head, heads_of
from readings.maths.meanings import Force, Meaning
from readings.maths.namings import count_in, meaning_before, meaning_of_value
from readings.maths.phrases import Sentence
from readings.maths.printed import Print, Span
from readings.maths.sentences import DISPLAY, FORMULA, Sentences
from readings.maths.sharing import shared_out
from readings.maths.transcribing import transcribe
from readings.maths.wordings import LEAD_CHARACTERS, OPENS_CLAUSE, meanings_after

LISTS = re.compile(rf"{FORMULA}(?:(?: ?, |,? and |,? or ){FORMULA}){{0,7}}|{DISPLAY}")
FOLLOWING_WORD = re.compile(r" ([a-z]+) ")
MAX_HEAD_GLYPHS = 60


@dataclass(frozen=True)
class Definition:
    """`at` is where the symbol's formula stands among the sentences. `is_first` says that none before has it."""

    head: Head
    meaning: Meaning
    at: int
    is_first: bool


def find_definitions(sentences: Sentences, standalone: Callable[[str], str]) -> Iterator[Definition]:
    words, seen = Vocabulary(sentences.text), set[str]()

    @cache
    def heads_in(source: str | None, tex: str | None) -> list[Head]:
        return heads_of(source, standalone) if source else heads_of(tex or "", str)

    def heads_at(at: int) -> Sequence[Head | None]:
        span = sentences.formulas[at]
        return heads_in(span.source, span.tex or left_side(sentences.printed, span)) or [None]

    for listed in LISTS.finditer(sentences.text):
        sentence = Sentence(sentences.text, *sentences.around(listed.start()), words)
        for group in lists_among([at for at in range(*listed.span()) if at in sentences.formulas], sentence):
            members = [(at, head) for at in group for head in heads_at(at)]
            if not (heads := [head for _, head in members if head]):
                continue
            if sentences.opens_row(group[0]):
                meanings = [meaning_in_row(sentence, group[-1])] * len(members)
            else:
                meanings = meanings_of(sentence, group[0], group[-1], len(members), heads)
            for (at, head), meaning in zip(members, meanings, strict=True):
                if head and meaning and (meaning.force is Force.STATED or not head.derived):
                    yield Definition(head, meaning.legible(sentences), at, head.key not in seen)
            seen.update(head.key for head in heads)


def meanings_of(sentence: Sentence, first: int, last: int, count: int, heads: list[Head]) -> list[Meaning | None]:
    """For each of `count` things that are listed from `first` to `last`. `heads` are those that are symbols."""
    others: list[Meaning | None] = [None] * (count - 1)
    if sentence.text[first] == DISPLAY:
        is_announced = count == 1 and heads[0].has_value and sentence.end >= first - 1
        return [meaning_of_value(sentence, sentence.end) if is_announced else None, *others]
    if following := meanings_after(sentence, first, last, count):
        return list(following)
    meaning = meaning_before(sentence, first, last, heads[0])
    if not (meaning and meaning.pieces):
        return (
            [*others, counted] if heads[-1].may_count and (counted := count_in(sentence, last)) else [meaning, *others]
        )
    name = meaning.pieces[0]
    if count == 1 or isinstance(name, str):
        return [meaning, *others]
    if shared := shared_out(sentence, name, count):
        return [Meaning(meaning.force, pieces) for pieces in shared]
    if is_plural(sentence[name]) and len({head.relation for head in heads} - {""}) < 2:
        return [meaning] * count
    return [meaning if first < last else None, *others]


def meaning_in_row(sentence: Sentence, last: int) -> Meaning | None:
    """In a table of notation, it is the next cell."""
    name = sentence.phrase_after(last + len(f"{FORMULA} "))
    return Meaning(Force.STATED, (name,)) if name else None


def lists_among(places: list[int], sentence: Sentence) -> list[list[int]]:
    """In "where x is the size of y and z is the rate", the verb shows that only the last formula is its subject."""
    for at in range(1, len(places) - 1):
        if sentence[places[at - 1], places[at]].endswith(" and ") and sentence.text[places[at] + 1] == ",":
            return [places[: at + 1], *lists_among(places[at + 1 :], sentence)]  # "and" has closed the list
    first, after = places[0], places[-1] + 1
    is_object = not OPENS_CLAUSE.search(sentence.before(first, LEAD_CHARACTERS))
    verb = sentence.match(FOLLOWING_WORD, after) if places[1:] else None
    if not verb or (is_object and not sentence.defines(first) and sentence.text[places[-2] + 1] != ","):
        return [places]
    is_for_one = verb[1] in ("is", "a", "an") or (verb[1].endswith("s") and sentence.words.is_action(verb[1]))
    is_own = is_for_one or (is_object and verb[1] in ("be", "denote", "represent", "the"))
    return [places[:-1], places[-1:]] if is_own else [places]


def left_side(printed: Print, span: Span) -> str | None:
    """What a formula that cannot be read whole starts with, up to its relation."""
    atoms = atoms_of(printed.glyphs(span.start, min(span.end, span.start + MAX_HEAD_GLYPHS)))
    relation = next((at for at, atom in enumerate(atoms) if atom.char in "=∈≡≜∼"), 0)
    return transcribe(atoms[: relation + 1]) if relation else None
