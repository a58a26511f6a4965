"""Finds the sentences that define symbols, and puts each symbol's likeliest first."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from readings.maths.atoms import atoms_of
from readings.maths.english import Vocabulary
from readings.maths.heads import Head, heads_of
from readings.maths.model import Symbol
from readings.maths.printed import Print, Span
from readings.maths.sentences import DISPLAY, FORMULA, Sentences
from readings.maths.transcribing import transcribe
from readings.maths.wordings import Force, Meaning, Wordings

LISTS = re.compile(rf"{FORMULA}(?:(?: ?, |,? and |,? or ){FORMULA}){{0,7}}|{DISPLAY}")
MAX_DEFINITIONS = 3  # of one symbol
FIRST_USE_BONUS = 0.7
LATENESS_PER_PAGE = 0.15
MAX_LATENESS = 1.2
MAX_HEAD_GLYPHS = 60


@dataclass(frozen=True)
class Definition:
    """`at` is where the symbol's formula stands among the sentences, and `span` where it is printed."""

    head: Head
    meaning: Meaning
    at: int
    span: Span


def find_definitions(sentences: Sentences, standalone: Callable[[str], str]) -> list[list[Definition]]:
    """The definitions of each symbol, with the symbols in the order in which they are first defined."""
    found: dict[str, list[Definition]] = defaultdict(list)
    first_uses: dict[str, int] = {}
    for definition in definitions_in(sentences, standalone, first_uses):
        found[definition.head.key].append(definition)
    return [likeliest(definitions, first_uses[key], sentences) for key, definitions in found.items()]


def definitions_in(
    sentences: Sentences, standalone: Callable[[str], str], first_uses: dict[str, int]
) -> Iterator[Definition]:
    text, words = sentences.text, Vocabulary(sentences.text)

    @cache
    def heads_in(source: str | None, tex: str | None) -> list[Head]:
        return heads_of(source, standalone) if source else heads_of(tex or "", str)

    def heads_at(at: int) -> list[Head]:
        span = sentences.formulas[at]
        return heads_in(span.source, span.tex or left_side(sentences.printed, span))

    for listed in LISTS.finditer(text):
        places = [at for at in range(*listed.span()) if at in sentences.formulas]
        wordings = Wordings(text, words, *sentences.around(listed.start()))
        for group in lists_among(places, text):
            members = [(at, head) for at in group for head in heads_at(at) or [None]]
            heads = [head for _, head in members if head]
            if not heads:
                continue
            has_value = heads[0].relation in ("=", ":", r"\equiv", r"\triangleq", r"\coloneqq")
            if listed[0] == DISPLAY:
                members = members[:1]
                is_first = wordings.end >= listed.start() - 1
                meanings = [wordings.before_value(wordings.end) if has_value and is_first else None]
            else:
                meanings = wordings.meanings(group[0], group[-1], len(members), has_value=has_value)
            for (at, head), meaning in zip(members, meanings, strict=True):
                if head:
                    first_uses.setdefault(head.key, at)
                    if meaning and (meaning.force is Force.STATED or not head.derived):
                        yield Definition(head, meaning, at, sentences.formulas[at])


def lists_among(places: list[int], text: str) -> list[list[int]]:
    """In "the size of x, and y is the rate", the verb shows that only the last formula is its subject."""
    if len(places) > 1 and re.match(
        r" (?:is|the|an?|[a-z]+[^s]s (?:the|an?|to|for))\b", text[places[-1] + 1 : places[-1] + 24]
    ):
        return [places[:-1], places[-1:]]
    return [places]


def left_side(printed: Print, span: Span) -> str | None:
    """What a formula that cannot be read whole starts with, up to its relation."""
    atoms = atoms_of(printed.glyphs(span.start, min(span.end, span.start + MAX_HEAD_GLYPHS)))
    relation = next((at for at, atom in enumerate(atoms) if atom.char in "=∈≡≜∼"), 0)
    return transcribe(atoms[: relation + 1]) if relation else None


def likeliest(definitions: list[Definition], first_use: int, sentences: Sentences) -> list[Definition]:
    """The plainest, with an early one preferred; then the earliest; then any other that states something new."""

    def page(at: int) -> int:
        return sentences.printed.setting_at(sentences.in_print(at)).line.page

    def likelihood(definition: Definition) -> float:
        lateness = min(max(page(definition.at) - page(definitions[0].at), 0) * LATENESS_PER_PAGE, MAX_LATENESS)
        return definition.meaning.force + FIRST_USE_BONUS * (definition.at == first_use) - lateness

    best, *others = sorted(definitions, key=likelihood, reverse=True)
    stated = [other for other in others if other.meaning.force is Force.STATED]
    kept: dict[str, Definition] = {}
    for definition in best, definitions[0], *stated, *others[:1]:
        gist = re.sub(r"^(?:the|an?) ", "", meaning_of(definition.meaning, sentences).lower())
        if all(sentences.around(other.at) != sentences.around(definition.at) for other in kept.values()):
            kept.setdefault(gist, definition)
        if len(kept) == MAX_DEFINITIONS:
            break
    return list(kept.values())


def meaning_of(meaning: Meaning, sentences: Sentences) -> str:
    line = " ".join([meaning.opening, *(sentences.line(*piece) for piece in meaning.pieces)]).strip()
    line = re.sub(
        r"^(?:[Tt]h(?:is|ese|ose)|[Ee]ach|[Ee]very|[Oo]ur|[Ii]ts|[Tt]heir|[Aa]ll|[Bb]oth) (?!of |the )", "the ", line
    )
    return (
        line[0].lower() + line[1:]
        if re.match(r"(?:A|[A-Z][a-z]+)(?: (?![A-Z][a-z])|$)|The ", line)
        and meaning.pieces[0][0] == sentences.around(meaning.pieces[0][0])[0]
        else line
    )


def as_symbols(definitions: list[Definition], sentences: Sentences) -> Iterator[Symbol]:
    """All have the `tex` of the first, by which the symbol is known."""
    for definition in definitions:
        start, end = sentences.around(definition.at)
        yield Symbol(
            definition.head.source,
            definitions[0].head.tex,
            meaning_of(definition.meaning, sentences),
            sentences.words(start, end),
            sentences.line(start, end),
            *sentences.printed.place(sentences.in_print(start), sentences.in_print(end)),
        )
