"""The wordings in which a symbol follows its name, as in "the learning rate x". Each formula is one character."""

import re

from readings.maths.english import (
    ADJECTIVES,
    DETERMINERS,
    EMPTY_NOUNS,
    FUNCTION_WORDS,
    PREPOSITIONS,
    is_generic,
    is_only_noun,
    is_plural,
)
from readings.maths.heads import Head
from readings.maths.meanings import UNNAMED, Force, Meaning
from readings.maths.phrases import Extent, Sentence
from readings.maths.sentences import FORMULA as F

REACH_CHARACTERS = 160
MAX_REST_WORDS = 4
CITED = r"(?: \([^()]{1,40}\)| \[[^\[\]]{1,20}\])?"
DENOTED = re.compile(
    rf"{CITED}(?:,? \(?(?:which |that )?(?:is |are |will be |can be |be )?(?:\w+ly |also |here |then )?"
    r"(?:(?:denoted|represented|written|indicated|referred to|labell?ed)(?: here)?(?: by| as| with)?|called)"
    r"|,? (?:which|that) we (?:will |shall )?(?:call|denote(?: by| as)?|write as|refer to as)) $"
)
THING = r"((?:the|an?|our|each|this|these|its|their|all) [^,;:]{3,120}?)"
DENOTE_AS = re.compile(
    rf"\b(?:[Dd]enot(?:e|ing)|[Dd]efin(?:e|ing)|[Rr]epresent|[Ww]rit(?:e|ing)|refer to|[Ee]xpress) {THING}"
    rf",? (?:by|as|with|to be) $|\b[Ww]e call {THING} $"
)
EQUALS = re.compile(
    r",? (?:(?:is|are|was|were|can be|will be) (?:\w+ly |then |now |thus |also )?"
    r"(?:(?:given|defined|computed|calculated|written|expressed|formulated|obtained|set|fixed|described)"
    r"(?: (?:by|as|to|at|via))?)?"
    r"|(?:given|defined) (?:by|as)|becomes|reads|takes the form)(?: follows| below)? ?[:,]? ?$"
)
MAKES = re.compile(
    r"\b(?:[Dd]efine|[Cc]ompute|[Cc]alculate|[Ii]ntroduce|[Cc]onsider|[Mm]inimi[sz]e|[Mm]aximi[sz]e|[Oo]btain|[Uu]se"
    r"|[Ss]et|[Ff]ormulate|[Ww]rite|[Ee]mploy|is|are) ((?:the|an?|our) (?:(?! we | then )[^,;:]){3,100}?)"
    r"(?: (?:as|by|to|to be|via))?(?: follows)?[:,]? ?$"
)
INTRODUCES = re.compile(r"\b(?:let|where|define|set|write|with)(?: [^;:]{1,60} and)?,? $", re.IGNORECASE)
# These name a whole equation, not its left side.
WHOLES = re.compile(
    r"\b(?:model|problem|equations?|rules?|block|layer|transformation|form|formula|relation|system|condition|constraint"
    r"|schedule|following|inequality|identity|bound|result|same)\b|^[Tt]h(?:is|ese)\b"
)
QUANTITY = (
    r"(?:number|dimension(?:ality)?|size|length|width|height|depth|rank|degree|order|radius|diameter|probability|variance"
    r"|mean|mass|charge|frequency|wavelength|volume|temperature|energy|thickness|duration|rate|score)s?"
)
MEASURED = re.compile(rf"\b(?:[Tt]he|an?) (?:[a-z-]+ ){{0,4}}?{QUANTITY} (?:of|in|per) [^,;:(){F}]{{0,80}}$")
IS_NUMBER = re.compile(rf" (?:is|was|equals|to) (?:set to )?(?:\d|{F}(?:[.,]|$))| is(?: given by| defined as)?:?$")
COUNTED = re.compile(r" ((?:[a-z][a-z-]{2,20} ){0,2}?[a-z][a-z-]{1,20}s)\b(?!-)(?: of freedom)?")
UNCOUNTED = EMPTY_NOUNS | {"values", "statistics", "tests", "scores", "norms", "distributions"}
BEFORE_SUBJECT = {"and", "where", "that", "if", "when", "then", "which", "since", "as", "while"}
NEXT_WORD = re.compile(r" ([a-z]+)\b(?!-| (?:the|an?) )")
BELONGING = {"of", "in", "at", "after", "per", "to", "from", "on"}
FUNCTION = re.compile(
    r"(?:ion|ity|map|mapping|operator|kernel|model|loss|process|policy|field|al|ian|network|form)(?:e?s)?$"
)
FINITE_VERB = re.compile(r" (?:is|are|was|were|has|have|can|will|must|[a-z]{3,}s)\b")


def meaning_before(sentence: Sentence, first: int, last: int, head: Head) -> Meaning | None:
    """For the formulas from `first` to `last`, whose first symbol is `head`."""
    before = sentence.before(first, REACH_CHARACTERS)
    since = first - len(before)
    if (found := DENOTED.search(before)) and (name := sentence.subject_before(since + found.start())):
        return None if " same " in sentence[name] else Meaning(Force.STATED, (name,))
    if found := DENOTE_AS.search(before):
        start, end = found.span(found.lastindex or 0)
        if name := sentence.phrase_after(since + start, since + end):
            return Meaning(Force.STATED, (name,))
    if re.match(r"[-a-z]| (?:times|dimensional)\b", sentence.after(last + 1)):
        return None
    if (word := sentence.match(NEXT_WORD, last + 1)) and is_only_noun(word[1]):
        return None  # it describes that noun, as in "the mean F statistic"
    if meaning := apposed(sentence, first, last, head):
        return meaning
    if before.endswith(" of ") and (name := sentence.name_before(first - len(" of "))):
        is_measure = re.fullmatch(rf"{'.*' if head.has_value else 'an? .*'}\b{QUANTITY}", sentence[name])
        if is_measure and not count_in(sentence, first):
            return Meaning(Force.NAMED, (name,))
    if head.has_value or (before.endswith(" is ") and sentence.after(last + 1).strip() == "."):
        return meaning_of_value(sentence, first, inline=True)
    return (
        UNNAMED
        if head.relation in (r"\in", r"\sim", r"\colon") and re.search(r"(?:[Ll]et|[Ww]here) $", before)
        else None
    )


def apposed(sentence: Sentence, first: int, last: int, head: Head) -> Meaning | None:
    """The name stands right before the symbol, which may be in brackets or between commas."""
    before, after = sentence.before(first, REACH_CHARACTERS), sentence.after(last + 1)
    gap = re.search(rf"{CITED}(?: |(?P<open>, | ?\((?:i\.e\.,? )?))$", before)
    name = gap and sentence.name_before(first - len(gap[0]))
    if not gap or not name or " same " in f" {sentence[name]}":
        return None
    lead = sentence.before(name[0], REACH_CHARACTERS)
    preposition = next((word for word in lead.lower().split()[-1:] if word in PREPOSITIONS), None)
    # "For each layer, x and y are…" and "In the proof x is…" name nothing.
    is_fronted = lead.strip().lower() == preposition
    if is_fronted and (gap["open"] == ", " or (preposition != "for" and FINITE_VERB.match(after))):
        return None
    if gap["open"] and after.lstrip()[:1] not in (",", ")", "."):
        return None
    if gap["open"] == ", " and sentence[name].split()[0].lower() not in DETERMINERS:
        return None
    if gap["open"] == "(" and " " not in sentence[name]:
        return None  # an argument, as in "sign(x)"
    if re.search(rf"\b{QUANTITY}$", sentence[name]):
        return with_owner(sentence, name)
    if preposition and (measured := MEASURED.search(lead)):
        if sentence.match(IS_NUMBER, last + 1):  # as in "the size of the hidden layer n is 500"
            return Meaning(Force.NAMED, ((name[0] - len(measured[0]), name[1]),))
        if head.has_value:
            return UNNAMED
    if gap["open"] and head.relation not in ("", r"\in") and (preposition or not head.has_value):
        return None  # a remark, as in "in one file (n = 1)"
    # In "the error on the input E(x)", it stands for what the preposition belongs to.
    is_doubtful = gap["open"] or (head.is_function and not FUNCTION.search(sentence[name]))
    if is_doubtful and preposition in BELONGING:
        return UNNAMED
    # "a set S of points" is a set of points.
    is_completed = first == last and is_generic(sentence[name]) and re.match(" of [a-z]", after)
    rest = sentence.phrase_after(last + len(f"{F} ")) if is_completed else None
    return Meaning(Force.NAMED, (name, rest) if rest and len(sentence[rest].split()) <= MAX_REST_WORDS else (name,))


def with_owner(sentence: Sentence, name: Extent) -> Meaning:
    """In "keys of dimension d", d is the dimension of keys."""
    link = re.search(r" (?:of|with|has|have|having) $", sentence.before(name[0], len(" having ")))
    if link and re.fullmatch(QUANTITY, sentence[name]):
        if (owner := sentence.name_before(name[0] - len(link[0]))) and sentence.text[owner[0]].islower():
            return Meaning(Force.NAMED, ("the", name, "of", owner))
        return Meaning(Force.HINTED, (name,))
    return Meaning(Force.NAMED, (name,))


def meaning_of_value(sentence: Sentence, at: int, *, inline: bool = False) -> Meaning | None:
    """The name that leads up to "x = …", as "the loss is given by" does."""
    before = sentence.before(at, REACH_CHARACTERS)
    since, name = at - len(before), None
    if found := EQUALS.search(before):
        name = sentence.subject_before(since + found.start(), whole=True)
    elif (found := MAKES.search(before)) and (not inline or before.endswith((" as ", " to ", " be "))):
        name = sentence.phrase_after(since + found.start(1), since + found.end(1))
    is_vague = name and re.search(rf"{F}| for \w+ing | (?:yields|gives|leads)\b", sentence[name])
    if name and not is_vague and not WHOLES.search(re.split(r" (?:of|in|for|over) ", sentence[name])[0]):
        return Meaning(Force.NAMED if inline or "defin" in before.lower() else Force.HINTED, (name,))
    return UNNAMED if inline and (name or INTRODUCES.search(before)) else None


def count_in(sentence: Sentence, at: int) -> Meaning | None:
    """In "n identical layers", n is the number of identical layers."""
    found, words = sentence.match(COUNTED, at + 1), sentence.words
    previous = "".join(sentence.before(at, REACH_CHARACTERS).lower().split()[-1:])
    if not found or not (previous in FUNCTION_WORDS or previous in ADJECTIVES or words.is_verb(previous)):
        return None
    *described, noun = found[1].split()
    if any(word in FUNCTION_WORDS or (words.is_verb(word) and not word.endswith(("ed", "ing"))) for word in described):
        return None
    if not is_plural(noun) or noun in UNCOUNTED or not words.is_noun(noun, surely=True):
        return None
    if previous in BEFORE_SUBJECT and re.match(rf" (?:the|an?|to|{F})(?!\w)", sentence.after(found.end())):
        return None  # the noun is a verb
    return Meaning(Force.HINTED, ("the number of", (found.start(1), found.end())))
