"""Cuts a line under the title into its pieces, and tells which of them could be people's names."""

import re
from dataclasses import dataclass
from statistics import median

from readings.pdf.lines import Line
from readings.pdf.names import PARTICLES, is_name

INSTITUTION = (
    r"\b(?:univ|institu|istitu|depart|dipart|dept|laborat|college|school|facult|cent(?:er|re|ro)\b|academ(?:y|ia|ie)|hospital"
    r"|politec|polytec|[ée]cole|division|ministry|observator|hochschule)"
)
ORGANISATION = re.compile(
    rf"{INSTITUTION}|\b(?:research|corporat|technolog|scien|engineer|foundation|intelligence|program|collaborat"
    r"|consorti|informati|comput|mathemati|robotic)"
    r"|\b(?:labs?|inc|ltd|llc|corp|gmbh|company|group|team|tech|systems|clinic|society|association|agency|national"
    r"|google|microsoft|facebook|deepmind|openai|nvidia|amazon|ibm|adobe|alibaba|tencent|bytedance|huawei|baidu|inria"
    r"|united|independent|(?-i:AI|USA|UK))\b",
    re.I,
)
# What else stands under a title, with a capital to each word.
NOTE = re.compile(
    r"\b(?:report|preprint|paper|draft|version|manuscript|article|abstract|supplementary|proceedings|conference"
    r"|received|accepted|submitted|published|dated|editors?|equal|contribut\w+|correspond\w+|project|website|homepage"
    r"|anonymous|submission|january|february|september|october|november|december"
    r"|repo|repository|github|hugging ?face|blog|demo|dataset|leaderboard|weights)\b|@|://",
    re.I,
)
GRADE = r"(?:graduate|student|senior|life|associate|affiliate|honorary|member|fellow|ieee|acm)"
DEGREE = r"(?:Jr|JR|Sr|II|III|Ph\.? ?D|M\.?D|M\.?Sc|MS|MPH|MBBS|B\.?Sc|RN|DPhil|[iI]D)\.?"
HONOURS = re.compile(rf"(?i:{GRADE}(?: {GRADE})*)|{DEGREE}")
HONOURS_AFTER_NAME = re.compile(rf"(?: (?i:(?:{GRADE} )*(?:member|fellow)(?: ieee)?)|(?<=[a-zà-ÿ]) {DEGREE})+$")
BEFORE_NAME = re.compile(
    r"^(?:(?:Prof|Dr|Sir)\.? |(?i:by|(?:\w+ )?(?<!corresponding )(?:author|contributor|lead)s?:) )+"
)

MARK = "\N{DAGGER}"  # stands for any mark of a note
NUMBER = "#"  # stands for the number or letter of an address
SYMBOLS = re.compile(r"[*∗†‡§¶‖⋆?✉\u2190-\u2bff\ue000-\uf8ff\ufffd\U0001f000-\U0001faff]")
BETWEEN_PIECES = re.compile(rf"((?:[,;&·•∙⋅|{MARK}{NUMBER}]| / |\b(?:and|AND)\b|(?<=[,{MARK}{NUMBER}]) )+)")


@dataclass(frozen=True)
class Piece:
    text: str
    after: str  # the marks and punctuation up to the next piece

    @property
    def is_numbered(self) -> bool:
        return NUMBER in self.after

    @property
    def is_marked(self) -> bool:
        return self.is_numbered or MARK in self.after

    @property
    def is_person(self) -> bool:
        # In a name that is set in capitals, "AI" is a family name.
        text = self.text.title() if self.text.isupper() and self.is_marked else self.text
        return is_name(text) and not ORGANISATION.search(text) and not NOTE.search(text)


MAX_USUAL_SPACE_EMS = 0.33
MIN_PARTING_SPACE_RATIO = 1.7  # to the line's usual space
MIN_PARTING_SPACE_EMS = 0.45
MIN_UNEVEN_SPACE_RATIO = 1.3  # to the line's narrowest


def punctuated(line: Line) -> str:
    """The line with all its marks spelt alike, and a comma wherever nothing but a wider space parts two names."""
    text = list(line.text)
    spaces = {at: line.edges[at + 1] - line.edges[at] for at, char in enumerate(text) if char == " "}
    usual = min(median(spaces.values() or [0]), MAX_USUAL_SPACE_EMS * line.size)
    # Justifying stretches all of a line's spaces alike.
    narrowest = MIN_UNEVEN_SPACE_RATIO * min(spaces.values(), default=0)
    for at, width in spaces.items():
        if width > max(MIN_PARTING_SPACE_RATIO * usual, MIN_PARTING_SPACE_EMS * line.size, narrowest):
            text[at] = ","
    for at in line.raised:
        text[at] = NUMBER if text[at].isalnum() else MARK
    marked = SYMBOLS.sub(MARK, re.sub(r"\d", NUMBER, "".join(text)))
    return re.sub(r" ?(?:\([^)]*\)|\[[^]]*\]|“[^”]*”)", lambda aside: NUMBER if NUMBER in aside[0] else " ", marked)


def pieces_of(text: str) -> list[Piece]:
    """What stands between the commas and marks of a `punctuated` text, less degrees and grades of membership."""
    parts = [*BETWEEN_PIECES.split(text), ""]
    pieces: list[Piece] = []
    for words, after in zip(parts[::2], parts[1::2], strict=True):
        name = HONOURS_AFTER_NAME.sub("", BEFORE_NAME.sub("", " ".join(words.split()).strip(" .")))
        if len(name) > 1 and not HONOURS.fullmatch(name):
            pieces.append(Piece(name, after))
        elif pieces:
            pieces[-1] = Piece(pieces[-1].text, pieces[-1].after + after)
    return _with_lost_spaces(pieces)


GLUED_NAME = re.compile(r"(?<=[^\W\d_][a-zà-ÿ])(?=[A-Z][a-zà-ÿ])")


def _with_lost_spaces(pieces: list[Piece]) -> list[Piece]:
    """Tight kerning closes the space before a "Y" or a "W". Among marked names, "DonglaiWei" is two words."""
    if not any(piece.is_person and piece.is_marked for piece in pieces):
        return pieces
    return [
        Piece(GLUED_NAME.sub(" ", piece.text, count=1), piece.after) if " " not in piece.text else piece
        for piece in pieces
    ]


def spelt(name: str) -> str:
    """A name that is printed in capitals, as it would be written."""
    if not name.isupper():
        return name
    first, *rest = name.title().split()
    between = [word.lower() if word.lower() in PARTICLES else word for word in rest[:-1]]
    return re.sub(r"\bMc([a-z])", lambda start: f"Mc{start[1].upper()}", " ".join([first, *between, *rest[-1:]]))
