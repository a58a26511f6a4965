"""The ways in which a sentence says what a symbol stands for. Each formula in it is one character."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from readings.maths.english import (
    ADJECTIVES,
    DETERMINERS,
    EMPTY_NOUNS,
    FUNCTION_WORDS,
    PREPOSITIONS,
    Vocabulary,
    is_plural,
)
from readings.maths.phrases import Extent, name_before, phrase_after, shared_out, subject_before
from readings.maths.sentences import FORMULA as F


class Force(IntEnum):
    """How plainly a wording defines."""

    HINTED = 1  # "n bits"
    NAMED = 2  # "the learning rate x"
    STATED = 3  # "where x is the learning rate"


@dataclass(frozen=True)
class Meaning:
    """It reads `opening` and then the `pieces` of the text. `plural` says whether it can name several symbols."""

    force: Force
    pieces: tuple[Extent, ...]
    opening: str = ""


REACH_CHARACTERS = 160
ADVERB = r"(?:(?:respectively|also|then|now|thus|just|still|again|here|always|often|[a-z]{3,12}ly),? )?"
ASIDE = r"(?: \([^()]{1,60}\))?(?:, respectively,|, (?:for|with) [^,]{1,25},)?"
DENOTES = (
    r"(?:denot(?:es?|ing)|represent(?:s|ing)?|stands? for|refers? to|indicat(?:es?|ing)|signif(?:y|ies)|designates?|means"
    r"|corresponds? to|(?:is|are) (?:used to (?:denote|represent)|called|known as|termed|referred to as))"
)
IS = rf"(?:is|are|be|being|will be) {ADVERB}(?:(?:defined|chosen|taken) (?:as|to be) )?"
DENOTING = re.compile(rf"{ASIDE} {ADVERB}(?:will |to )?{DENOTES},? (?:respectively,? )?")
BEING = re.compile(rf"{ASIDE}(?P<relative>,? which)? {ADVERB}{IS}")
DOING = re.compile(
    rf"{ASIDE}(?:,? which)? (?={ADVERB}(?:controls|measures|determines|specifies|counts|quantifies|governs|captures|describes"
    r"|characteri[sz]es|balances|weighs|encodes|indexes|labels|ranges over|runs over|collects|contains|sets|gives) )"
)
OPENS_CLAUSE = re.compile(
    r"(?:^|[,;:(] ?|\b(?:and|where|with|while|whereas|here|let|letting|that|which|if|when|then|so|now|thus|suppose|assume"
    r"|each|whose|since|because|hence|but|case|paper|work|section|equation|\(\w{1,4}\)) |\) )$",
    re.IGNORECASE,
)
EXPLAINS = re.compile(r"\b(?:where|here|let|letting|in which|suppose)\b|^with\b", re.IGNORECASE)
# The words before a symbol, and those that must then follow it.
FRAMES = [
    (re.compile(rf"\b{before} $", re.IGNORECASE), re.compile(rf"{ASIDE}{after}"))
    for before, after in (
        (r"(?:denot(?:e|ed|ing)|represent|indicate) (?:by|with|as)", r" (?=the |an? |its )"),
        (
            r"(?:use|using|write|writing|introduce)(?: the (?:notation|symbol|letter))?",
            r" (?:for|as|to mean) (?=the |an? )",
        ),
        (
            r"(?:defin(?:e|ing)|denot(?:e|ing)|refer to|take|set|choose|call|interpret)",
            r" (?:as |to be )?(?=the |an? )",
        ),
    )
]
ELLIPSIS = re.compile(r",? (?=the |an? |its )")
LISTED = re.compile(r" ?[:–—] (?=[A-Za-z0-9])")
DENOTED = re.compile(
    r"(?:,? \(?(?:which |that )?(?:is |are |will be |can be |be )?(?:\w+ly |also |here |then )?"
    r"(?:(?:denoted|represented|written|indicated|referred to|labell?ed)(?: here)?(?: by| as| with)?|called)"
    r"|,? (?:which|that) we (?:will |shall )?(?:call|denote(?: by| as)?|write as|refer to as)) $"
)
DENOTE_AS = re.compile(
    r"\b(?:[Dd]enot(?:e|ing)|[Dd]efin(?:e|ing)|[Rr]epresent|[Ww]rit(?:e|ing)|refer to|[Ee]xpress) "
    r"((?:the|an?|our|each|this|these|its|their|all) [^,;:]{3,120}?),? (?:by|as|with|to be) $"
)
EQUALS = re.compile(
    r",? (?:(?:is|are|was|were|can be|will be) (?:\w+ly |then |now |thus |also )?"
    r"(?:(?:given|defined|computed|calculated|written|expressed|formulated|obtained|set|fixed|described)(?: (?:by|as|to|at|via))?)?"
    r"|(?:given|defined) (?:by|as)|becomes|reads|takes the form)(?: follows| below)?[:,]? ?$"
)
MAKES = re.compile(
    r"\b(?:[Dd]efine|[Cc]ompute|[Cc]alculate|[Ii]ntroduce|[Cc]onsider|[Mm]inimi[sz]e|[Mm]aximi[sz]e|[Oo]btain|[Uu]se|[Ss]et"
    r"|[Ff]ormulate|[Ww]rite|is|are) ((?:the|an?|our) [^,;:]{3,100}?)(?: (?:as|by|to|to be|via))?(?: follows)?[:,]? ?$"
)
PROPERTY = re.compile(
    r"(?:dimension(?:ality)?|size|length|width|depth|rank|degree|order|radius|probability|variance|mean)"
)
NOT_A_NAME = re.compile(
    r"(?:the |an? )(?:same|only|case|following|one|bit|lot|little|good|bad|better|very|much|more|less)\b"
)


class Wordings:
    """Reads the sentence from `start` to `end` of the text."""

    def __init__(self, text: str, words: Vocabulary, start: int, end: int) -> None:
        self.text, self.words, self.start, self.end = text, words, start, end

    def meanings(self, first: int, last: int, count: int, *, has_value: bool) -> list[Meaning | None]:
        """What each of `count` symbols means, which stand in a list from `first` to `last`.

        `has_value` says that the formula goes on to give a value, as "n = 6" does.
        """
        since = max(self.start, first - REACH_CHARACTERS)
        before = self.text[since:first]
        for force, opening in self._openings(before, first, last + 1, count):
            if extent := phrase_after(self.text, opening, self.end, self.words, is_list=count > 1):
                if count > 1 and (shared := shared_out(self.text, extent, count)):
                    return [Meaning(force, tuple(pieces)) for pieces in shared]
                extent = phrase_after(self.text, opening, self.end, self.words)
                if extent and re.search("[A-Za-z]{3}", self.text[slice(*extent)]):
                    return [Meaning(force, (extent,))] * count
        if meaning := self._before(before, since, first, last, has_value=has_value):
            [extent, *_] = meaning.pieces
            if count > 1 and (shared := shared_out(self.text, extent, count)):
                return [Meaning(meaning.force, tuple(pieces)) for pieces in shared]
            is_for_all = is_plural(self.text[slice(*extent)])
            return [meaning, *[meaning if is_for_all else None] * (count - 1)]
        return [*[None] * (count - 1), self._counted(before, last + 1)]

    def _openings(self, before: str, first: int, after: int, count: int) -> Iterator[tuple[Force, int]]:
        """Where a meaning that follows the symbol may start."""
        text, end = self.text, self.end
        for leading, following in FRAMES:
            if leading.search(before[-40:]) and (found := following.match(text, after, end)):
                yield Force.STATED, found.end()
        name = name_before(text, self.start, first - 1, self.words)
        lead = text[max(self.start, name[0] - 40) : name[0]] if name else before[-40:]
        is_subject = bool(OPENS_CLAUSE.search(lead))
        explains = bool(EXPLAINS.search(text, self.start, first))
        if (found := DENOTING.match(text, after, end)) and (is_subject or " to " in found[0][:5]):
            yield Force.STATED, found.end()
        if (found := BEING.match(text, after, end)) and (is_subject or (found["relative"] and name)):
            if force := self._force_of_being(
                found.end(),
                explains=explains and not name,
                is_conditional=bool(re.search(r"\b(?:if|when|since|because) $", lead, re.IGNORECASE)),
            ):
                yield force, found.end()
        if is_subject and not name and (found := DOING.match(text, after, end)):
            yield Force.STATED if explains else Force.HINTED, found.end()
        is_elliptic = re.search(r"(?:\bwith|,|\band) $", before[-8:]) and (explains or before.endswith("with "))
        if is_elliptic and (found := ELLIPSIS.match(text, after, end)) and "," not in found[0]:
            yield Force.STATED, found.end()
        if re.search(r"(?:^|: )$", before) and (found := LISTED.match(text, after, end)):
            yield Force.STATED, found.end()

    def _force_of_being(self, at: int, *, explains: bool, is_conditional: bool) -> Force | None:
        """ "x is the rate" defines, and so does "where x is learning rate", but "x is small" does not."""
        extent = phrase_after(self.text, at, self.end, self.words)
        if not extent or NOT_A_NAME.match(self.text, at) or is_conditional:
            return None
        found = self.text[slice(*extent)].split()
        if found[0] in DETERMINERS - {"all", "both", "this", "each"}:
            return Force.STATED
        core = next((at for at, word in enumerate(found) if word in FUNCTION_WORDS), len(found))
        if core and self.words.is_noun(found[core - 1].rstrip(","), surely=True):
            return Force.STATED if explains else Force.HINTED if not self.words.is_verb(found[0]) else None
        return Force.HINTED if explains and found[:2] == ["used", "to"] else None

    def _before(self, before: str, since: int, first: int, last: int, *, has_value: bool) -> Meaning | None:
        text, words = self.text, self.words
        if (found := DENOTED.search(before)) and (
            name := subject_before(text, self.start, since + found.start(), words)
        ):
            return Meaning(Force.STATED, (name,))
        if (found := DENOTE_AS.search(before)) and (
            name := phrase_after(text, since + found.start(1), since + found.end(1), words)
        ):
            return Meaning(Force.STATED, (name,))
        if text[last + 1 : last + 2] == "-" or re.match(r"th\b| (?:times|dimensional)\b", text[last + 1 : last + 14]):
            return None
        gap = re.search(r"(?: \([^()]{1,30}\)| \[[\d, ]{1,20}\])?(?: |(?P<open>, | ?\((?:i\.e\.,? )?))$", before)
        is_closed = gap and (
            not gap["open"]
            or (
                text[last + 1 : last + 3].strip()[:1] in (",", ")", ".")
                and not self._opens_with_aside(since + gap.start())
            )
        )
        if gap and is_closed and (name := name_before(text, self.start, since + gap.start(), words)):
            if gap["open"] != ", " or text[slice(*name)].split()[0].lower() in DETERMINERS:
                return Meaning(Force.NAMED, (self._with_owner(name),))
        if before.endswith(" of ") and (name := name_before(text, self.start, first - 4, words)):
            is_measure = has_value or (
                text[name[0] : name[0] + 2] in ("a ", "an") and PROPERTY.fullmatch(text[slice(*name)].split()[-1])
            )
            if is_measure and not self._counted(before, last + 1):
                return Meaning(Force.NAMED, (name,))
        return self.before_value(first, inline=True) if has_value else None

    def _opens_with_aside(self, comma: int) -> bool:
        """ "For each layer, x, y and z are…" names nothing."""
        opening = self.text[self.start : comma]
        return self.text[comma] == "," and "," not in opening and opening.partition(" ")[0].lower() in PREPOSITIONS

    def _with_owner(self, name: Extent) -> Extent:
        """ "dimension" says more as "keys of dimension"."""
        start, end = name
        if PROPERTY.fullmatch(self.text, start, end) and (
            link := re.search(r" (?:of|with|has|have) $", self.text[max(start - 6, 0) : start])
        ):
            if owner := name_before(self.text, self.start, start - len(link[0]), self.words, with_of=False):
                return owner[0], end
        return name

    def before_value(self, at: int, *, inline: bool = False) -> Meaning | None:
        """The name that leads up to "x = …", as "the loss is given by" does."""
        since = max(self.start, at - REACH_CHARACTERS)
        before = self.text[since:at]
        force = Force.NAMED if inline or re.search("defin", before, re.IGNORECASE) else Force.HINTED
        if found := EQUALS.search(before):
            name = subject_before(self.text, self.start, since + found.start(), self.words)
        elif (found := MAKES.search(before)) and (not inline or re.search(r" (?:as|to|be) $", before)):
            name = phrase_after(self.text, since + found.start(1), since + found.end(1), self.words)
        elif not inline:
            name = name_before(self.text, self.start, since + len(before.rstrip(":, ")), self.words)
            name = name if name and self.text[slice(*name)].split()[0] in ("the", "a", "an") else None
        else:
            name = None
        is_vague = name and (
            F in self.text[slice(*name)] or re.search(r"following|^[Tt]h(?:is|ese)\b", self.text[slice(*name)])
        )
        return Meaning(force, (name,)) if name and not is_vague else None

    def _counted(self, before: str, after: int) -> Meaning | None:
        """ "n identical layers" makes n the number of identical layers."""
        found = re.compile(r" ((?:[a-z][a-z-]{2,20} ){0,2}?[a-z][a-z-]{1,20}s)\b(?!-)").match(
            self.text, after, self.end
        )
        previous = before.split()[-1].lower() if before.strip() else ""
        if not found or not (previous in FUNCTION_WORDS or previous in ADJECTIVES or self.words.is_verb(previous)):
            return None
        *described, noun = found[1].split()
        is_subject = previous in ("and", "where", "that", "if", "when", "then", "which", "since", "as", "while")
        if any(word in FUNCTION_WORDS or (self.words.is_verb(word) and not word.endswith("ed")) for word in described):
            return None
        if not is_plural(noun) or noun in EMPTY_NOUNS or noun == "values" or not self.words.is_noun(noun, surely=True):
            return None
        if is_subject and re.match(rf" (?:the|an?|to|{F})(?!\w)", self.text[found.end() : found.end() + 6]):
            return None
        return Meaning(Force.HINTED, (found.span(1),), "the number of")
