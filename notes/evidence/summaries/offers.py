"""Says in a sentence what could be added to a summary."""

from collections import Counter

from django.utils.text import capfirst, get_text_list

from notes.evidence.critique.parts import Part
from notes.evidence.summaries.weaving import Addition, Noun

MOST_NAMED = 2
ANSWER = Noun("answer", "answers")


def describe(added: list[Addition]) -> str:
    new, new_is_many = _named([each.passage.noun for each in added if not each.replaces])
    changed, changed_is_many = _named([each.passage.noun for each in added if each.replaces])
    sentences = [
        new and f"{new} {'are' if new_is_many else 'is'} not in the summary yet.",
        changed and f"{changed} {'have' if changed_is_many else 'has'} changed.",
    ]
    return " ".join(filter(None, sentences))


def call_to_action(added: list[Addition]) -> str:
    if any(each.replaces for each in added):
        return "Update the summary"
    return "Add them" if len(added) > 1 or added[0].passage.noun.is_many else "Add it"


def where(added: list[Addition]) -> str:
    parts = {each.passage.part for each in added if not each.replaces}
    names = get_text_list([f"“{part.title}”" for part in Part if part in parts], "and")
    return f"Added under {names}." if parts else "The summary is up to date."


def _named(nouns: list[Noun]) -> tuple[str, bool]:
    if sum(not noun.plural for noun in nouns) > MOST_NAMED:
        nouns = [noun if noun.plural else ANSWER for noun in nouns]
    counted = Counter(noun for noun in nouns if noun.plural)
    names = [f"{count} {noun.name if count == 1 else noun.plural}" for noun, count in counted.items()]
    names += [noun.name for noun in nouns if not noun.plural]
    return str(capfirst(get_text_list([*names], "and"))), len(nouns) > 1 or any(noun.is_many for noun in nouns)
