"""The wordings in which a symbol's meaning follows it, as in "where x is the rate". Each formula is one character."""

import re
from collections.abc import Iterator

from readings.maths.english import DETERMINERS, FUNCTION_WORDS, VERBS_AND_NOUNS, is_generic, is_plural
from readings.maths.meanings import Force, Meaning
from readings.maths.phrases import Sentence
from readings.maths.sentences import FORMULA as F
from readings.maths.sharing import shared_out

LEAD_CHARACTERS = 40
ADVERB = r"(?:(?:respectively|also|then|now|thus|just|still|again|here|always|often|[a-z]{3,12}ly),? )?"
ASIDE = r"(?: \([^()]{1,60}\)| \[[^\[\]]{1,20}\])?(?:, respectively,|, (?:for|with) [^,]{1,25},)?"
DENOTES = (
    r"(?:denot(?:es?|ing)|represent(?:s|ing)?|stands? for|refers? to|indicat(?:es?|ing)|signif(?:y|ies)"
    r"|designates?|means|corresponds? to"
    r"|(?:is|are) (?:used to (?:denote|represent)|called|known as|termed|referred to as|short for))"
)
IS = (
    rf"(?:is|are|be|being|will be|equals) {ADVERB}(?:(?:defined|chosen|taken|assumed) (?:as|to be) |(?:also )?called )?"
)
DENOTING = re.compile(rf"{ASIDE},? {ADVERB}(?:will |to )?{DENOTES},? (?:respectively,? |only )?")
BEING = re.compile(rf"{ASIDE}(?P<relative>,? which)? {ADVERB}{IS}")
DOES = (
    r"(?:control|measure|determine|count|govern|capture|describe|characteri[sz]e|balance|weigh|encode|label"
    r"|collect|paramete?ri[sz]e)s?|(?:spec|quant)if(?:y|ies)|index(?:es)?|(?:range|run)s? over|accounts? for"
)
DOING = re.compile(rf"{ASIDE}(?:,? which)? (?={ADVERB}(?:(?P<telling>{DOES})|(?P<verb>[a-z]{{3,}}s)|is used to) )")
IDLE_VERBS = {"does", "satisfies", "denotes", "becomes", "remains", "depends", "tends", "goes", "times", "means"}
OPENS_CLAUSE = re.compile(
    r"(?:^|[,;:(] ?|\b(?:and|where|with|while|whereas|here|let|letting|that|which|if|when|then|so|now|thus"
    r"|suppose|assume|each|both|whose|since|because|hence|but|case|paper|work|section|equation|similarly|likewise"
    r"|finally|moreover|furthermore|further|also|throughout|above|below) |\) )$",
    re.IGNORECASE,
)
CONDITIONAL = re.compile(
    r"\b(?:if|when|since|because|unless|(?:case|problem|situation)s? where) (?:both )?$", re.IGNORECASE
)
# The words before a symbol, and those that must then follow it.
FRAMES = [
    (re.compile(rf"\b{before} $", re.IGNORECASE), re.compile(rf"{ASIDE}{after}"))
    for before, after in (
        (r"(?:denot(?:e|ed|ing)|represent|indicate) (?:by|with|as)", r" (?=(?:the|an?|its|their) )"),
        (r"(?:by|with)", r",? we (?:will |shall )?(?:denote|mean|represent|indicate) "),
        (
            r"(?:use|using|write|writing|introduce)(?: the (?:notation|symbol|letter|shorthand))?",
            r" (?:for|as|to mean|to index|denote) (?=(?:the|an?|its) )",
        ),
        (
            r"(?:defin(?:e|ing)|denot(?:e|ing)|refer to|take|set|choose|call|interpret|let)",
            r" (?:as |to be )?(?=(?:the|an?) )",
        ),
    )
]
ELLIPSIS = re.compile(r" (?=(?:the|an?|its|their) )")
LISTED = re.compile(r" ?[:–—] (?=[A-Za-z0-9])")
# "n independent variables" is a meaning, but "y for simplicity" is not.
OWN_WORDS = re.compile(rf"(?!{F},| ?{F} (?:for|in|and|here) ).*[A-Za-z]{{3}}")
NOT_A_NAME = re.compile(
    r"(?:(?:the|an?) (?:same|only|case|following|one|good|bad|better|very|much|more|most|less)|a (?:bit|lot|little))\b"
)


def meanings_after(sentence: Sentence, first: int, last: int, count: int) -> list[Meaning] | None:
    """What each of `count` symbols means, which stand in a list from `first` to `last`."""
    for force, opening in openings(sentence, first, last + 1):
        whole = sentence.phrase_after(opening, is_list=True) if count > 1 else None
        if whole and (shared := shared_out(sentence, whole, count)):
            return [Meaning(force, pieces) for pieces in shared]
        extent = sentence.phrase_after(opening)
        if extent and OWN_WORDS.match(sentence[extent]):
            return [Meaning(force, (extent,))] * count
    return None


def openings(sentence: Sentence, first: int, after: int) -> Iterator[tuple[Force, int]]:
    """Where a meaning may start."""
    before = sentence.before(first, LEAD_CHARACTERS)
    for leading, following in FRAMES:
        if leading.search(before) and (found := sentence.match(following, after)):
            yield Force.STATED, found.end()
    name = sentence.name_before(first - 1)
    lead = sentence.before(name[0], LEAD_CHARACTERS) if name else before
    is_subject, explains = bool(OPENS_CLAUSE.search(lead)), sentence.explains(first)
    is_named = bool(name and not is_generic(sentence[name]))
    if (found := sentence.match(DENOTING, after)) and (is_subject or found[0].startswith((" to ", " denotes "))):
        yield Force.STATED, found.end()
    if (found := sentence.match(BEING, after)) and (is_subject or (found["relative"] and name)):
        # In "the balance factor x is a hyperparameter", the name says more.
        says_less = is_named and not sentence.text.startswith("the ", found.end())
        is_object = name and lead.endswith("with ") and "being" not in found[0] and not found["relative"]
        force = force_of_being(sentence, found.end(), explains=explains)
        if force and not says_less and not is_object and not CONDITIONAL.search(lead):
            yield force, found.end()
    if is_subject and not is_named and (found := sentence.match(DOING, after)) and not CONDITIONAL.search(lead):
        is_action = not found["verb"] or (found["verb"] not in IDLE_VERBS and sentence.words.is_action(found["verb"]))
        if found["telling"]:
            yield Force.NAMED, found.end()
        elif explains and is_action and not lead.endswith(" that "):
            yield Force.HINTED, found.end()
    is_elliptic = before.endswith("with ") or (before.endswith((", ", " and ", " and by ")) and sentence.defines(first))
    if is_elliptic and (found := sentence.match(ELLIPSIS, after)):
        yield Force.STATED, found.end()
    if (not before or before.endswith(": ")) and (found := sentence.match(LISTED, after)):
        yield Force.STATED, found.end()


def force_of_being(sentence: Sentence, at: int, *, explains: bool) -> Force | None:
    """Both "x is the rate" and "where x is learning rate" define, but "x is small" does not."""
    extent = sentence.phrase_after(at)
    if not extent or sentence.match(NOT_A_NAME, at):
        return None
    found = sentence[extent].split()
    if found[0] in DETERMINERS - {"all", "both", "this", "each"}:
        return Force.STATED if explains or found[0] not in ("a", "an") else Force.NAMED
    core = next((at for at, word in enumerate(found) if word in FUNCTION_WORDS - {"and"}), len(found))
    noun = found[core - 1].rstrip(",") if core else ""
    if (
        not sentence.words.is_noun(
            noun, surely=not explains or (noun.islower() and (core == 1 or "and" in found[:core]))
        )
        or noun in VERBS_AND_NOUNS
    ):
        return None
    if explains:
        return Force.STATED
    return Force.HINTED if is_plural(noun) and not sentence.words.is_verb(found[0]) else None
