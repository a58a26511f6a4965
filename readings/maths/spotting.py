"""Spots maths by its type alone: TeX's maths fonts, Greek, scripts, and letters that stand alone in italics."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from readings.maths.atoms import MAX_SCRIPT_SIZE_RATIO, MIN_SCRIPT_SHIFT_EMS, atoms_of
from readings.maths.fonts import MATHS_FACES, UNKNOWN, Face, face_of, is_computer_modern
from readings.maths.printed import Print, Setting, Span
from readings.maths.transcribing import FUNCTION_NAMES, MIN_WORD_SPACE_EMS, SIGNS, transcribe
from readings.pdf.lines import Line

TOKEN = re.compile(r"[A-Za-zÀ-ÖØ-öø-ž]+|\d+(?:\.\d+)?|\S")
PROSE_WORD = re.compile(r"[A-Za-z]{2,}")
ITALIC_WORD = re.compile(r"[A-Z]?[a-z]{6,}")  # prose that an author set as maths
OPERATORS = (set(SIGNS) | set("+=<>/|∑∏∫√") | {UNKNOWN}) - set("{}%⟨⟩⌊⌋⌈⌉")
OPENING, CLOSING = "([{⟨⌊⌈", ")]}⟩⌋⌉"
# A token's kind is one character, so that patterns can be written over a row of them.
LETTER, NUMBER, OPERATOR, NAME, SCRIPT = "x", "n", "+", "f", "s"
OPEN, CLOSE, COMMA, PAUSE, WORD, GAP, DISPLAYED = "(", ")", ",", ";", "w", " ", "d"
MATHS = re.compile(r"d+|[^wd]+")
MAX_FORMULA_TOKENS = 400


class Token(NamedTuple):
    kind: str
    start: int
    end: int


def spot_maths(printed: Print, known: list[Span], numbered: set[Line]) -> list[Span]:
    """The formulas that are not `known` yet, each with its TeX if the print shows it. `numbered` lines are displays."""
    taken = bytearray(len(printed.text))
    for span in known:
        taken[span.start : span.end] = b"\1" * (span.end - span.start)
    in_prose = {printed.setting_at(span.start).line for span in known if not span.displayed}
    tokens = tokens_in(printed, (display_lines(printed) | numbered) - in_prose)
    kinds = "".join(WORD if any(taken[token.start : token.end]) else token.kind for token in tokens)
    spans = []
    for run in MATHS.finditer(kinds):
        within = tokens[run.start() : run.end()]
        if run[0][0] == DISPLAYED:
            spans.append(Span(within[0].start, within[-1].end, displayed=True))
        elif LETTER in run[0] or SCRIPT in run[0]:
            for start, end in formulas_in(within):
                spans.append(Span(start, end, tex=transcribe(atoms_of(printed.glyphs(start, end)))))
    return spans


def tokens_in(printed: Print, displays: set[Line]) -> list[Token]:
    tokens: list[Token] = []
    base = None
    for setting in printed.settings:
        is_script = base is not None and is_script_of(setting, base, printed)
        base = base if is_script else setting
        if setting.start in printed.breaks:
            tokens.append(Token(WORD, setting.start, setting.start))
        if setting.line in displays:
            tokens.append(Token(DISPLAYED, setting.start, setting.end))
        else:
            add_tokens(tokens, setting, printed, is_script=is_script)
    return tokens


def is_script_of(setting: Setting, base: Setting, printed: Print) -> bool:
    shift = abs(setting.baseline - base.baseline) / base.style.size
    return (
        setting.style.size < MAX_SCRIPT_SIZE_RATIO * base.style.size
        and MIN_SCRIPT_SHIFT_EMS < shift < 1
        and setting.start not in printed.breaks
    )


MAX_DISPLAY_WORDS = 2
ROW_REACH_EMS = 0.95
NEIGHBOUR_LINES = 8


def display_lines(printed: Print) -> set[Line]:
    """Lines with maths and hardly a word, on rows of their own, and the digits and numbers that stand among them."""
    mathematical = {
        setting.line
        for setting in printed.settings
        # Some families take the letters of maths from the italics of prose.
        if setting.face in MATHS_FACES or (setting.face is Face.ITALIC and "=" in setting.line.text)
    }
    lines = printed.flow.lines
    wordy = {line for line in lines if is_wordy(line, has_maths=line in mathematical)}
    found, run = set(), list[Line]()
    for at, line in enumerate(lines):
        near = lines[max(at - NEIGHBOUR_LINES, 0) : at + NEIGHBOUR_LINES]
        if line in wordy or any(other in wordy and shares_row(line, other) for other in near):
            run = []
            continue
        run.append(line)
        if line in mathematical or run[0] in found:
            found.update(run)
            run = [line]
    return found


def is_wordy(line: Line, *, has_maths: bool) -> bool:
    if line.prose and not has_maths:
        return True
    if not has_maths:
        return bool(re.search(r"[A-Za-z]{3}", line.text))
    ends = [*(stretch.start for stretch in line.stretches[1:]), len(line.text)]
    texts = (
        line.text[stretch.start : end]
        for stretch, end in zip(line.stretches, ends, strict=True)
        if face_of(stretch.style) not in MATHS_FACES and stretch.style.size >= line.size
    )
    words = [
        word for text in texts for word in re.findall(r"\b[A-Za-z]{2,}\b(?!\()", text) if word not in FUNCTION_NAMES
    ]
    return (
        len(words) > MAX_DISPLAY_WORDS
        or (line.prose and "=" not in line.text)
        or line.text.startswith(("where", "and ", "with "))
    )


def shares_row(line: Line, other: Line) -> bool:
    return (
        line.page == other.page
        and abs(line.baseline - other.baseline) < ROW_REACH_EMS * other.size
        and line.column * other.column >= 0
    )


def add_tokens(tokens: list[Token], setting: Setting, printed: Print, *, is_script: bool) -> None:
    text = printed.text
    for match in TOKEN.finditer(text, setting.start, setting.end):
        (start, end), word = match.span(), match[0]
        last = tokens[-1] if tokens else Token(WORD, 0, 0)
        if is_script:
            is_named = setting.face in MATHS_FACES and word.isalpha() and last.end == start
            if last.kind == WORD and is_named and tokens and text[start - 1].isalpha():
                tokens[-1] = last = last._replace(kind=LETTER)  # as in "head" with an index
            kind = WORD if last.kind in (WORD, PAUSE) and setting.face not in MATHS_FACES else SCRIPT
        elif len(word) > 3 and setting.face is Face.TEXT and not is_computer_modern(setting.style.font):
            kind = WORD
        else:
            kind = kind_of(word, start, setting, text)
        if kind != WORD and start > last.end and not (kind == OPEN and opens_arguments(start, setting)):
            tokens.append(Token(GAP, last.end, start))
        tokens.append(Token(kind, start, end))


def opens_arguments(start: int, setting: Setting) -> bool:
    """Whether the space before a bracket is only what TeX leaves after a slanted letter or a script."""
    edges, at = setting.line.edges, start - setting.offset
    is_in_maths_font = is_computer_modern(setting.style.font) and not is_computer_modern(setting.line.style.font)
    return at > 0 and (is_in_maths_font or edges[at] - edges[at - 1] < MIN_WORD_SPACE_EMS * setting.style.size)


def kind_of(word: str, start: int, setting: Setting, text: str) -> str:
    face, in_maths_font = setting.face, setting.face in MATHS_FACES
    if word.isalpha():
        if in_maths_font and ITALIC_WORD.fullmatch(word):
            return WORD
        if in_maths_font or "Α" <= word[0] <= "ϵ" or word in "ℓµℝℕℤℂ":
            return LETTER
        if len(word) == 1 and face not in (Face.TEXT, Face.TYPEWRITER):
            return LETTER if stands_alone(start, setting, text) else WORD
        is_upright_maths = is_computer_modern(setting.style.font) and not is_computer_modern(setting.line.style.font)
        return NAME if word in FUNCTION_NAMES or (is_upright_maths and setting.line.prose) else WORD
    if word[0].isdecimal() or word == "∞":
        return NUMBER
    if word in OPENING or word in CLOSING:
        return OPEN if word in OPENING else CLOSE
    if word in ",.;:":
        is_maths = in_maths_font or (word in ";:" and text[start - 1 : start + 2] in (" : ", " :="))
        return COMMA if is_maths else WORD if word == "." else PAUSE
    if word in "∆∇∂":
        return LETTER
    return OPERATOR if word in OPERATORS or (in_maths_font and word != "•") else WORD


def stands_alone(start: int, setting: Setting, text: str) -> bool:
    """Whether one italic or bold letter is a symbol, rather than an article, an initial or a part of a word."""
    before, after = text[max(start - 2, 0) : start], text[start + 1 : start + 3]
    is_whole_setting = not PROSE_WORD.search(text, setting.start, setting.end)
    if re.search(r"[’'.]$|\w-$", before) or re.match(r"\.[a-z]|[’'][a-z]", after):
        return False
    if is_whole_setting:
        is_enclosed = re.match(r"[).]", after) and (before[-1:] == "(" or start == setting.offset)
        is_label = setting.face is Face.BOLD and is_enclosed and text[start].lower() in "abcdefghi"
        is_joined = before[-1:].isalpha() and setting.face is Face.BOLD
        opens_word = after[:1].isalpha() and text[start].isupper() and after.isalpha()
        return not (is_label or is_joined or opens_word or setting.face is face_of(setting.line.style) is Face.BOLD)
    return setting.face is Face.ITALIC and text[start] not in "aAI" and not re.match(r"\. |-", after)


def formulas_in(tokens: list[Token]) -> Iterator[tuple[int, int]]:
    """Where each formula starts and ends, in a run of tokens that are not words."""
    tokens = tokens[:MAX_FORMULA_TOKENS]
    kinds = [token.kind for token in tokens]
    opened: list[int] = []
    for at, kind in enumerate(kinds):
        if kind == OPEN:
            opened.append(at)
        elif kind == CLOSE and opened:
            since = opened.pop()
            kinds[since:at] = [COMMA if inner == PAUSE else inner for inner in kinds[since:at]]
        elif kind == CLOSE and OPERATOR not in kinds[:at]:  # a ket opens with a bar
            kinds[at] = WORD
    for at in opened:
        kinds[at] = WORD
    # Prose's own brackets and numbers stand a space away from a formula, with no operator between.
    row = re.sub(r"(?<=[xs)n]) (?=[(n])|(?<=[n)]) (?=[xf])|;", WORD, "".join(kinds))
    for part in MATHS.finditer(row):
        if core := re.search(r"(?:\+(?! ))?[xnf(].*[xns)](?:(?<! )\+)?|(?:\+(?! ))?x(?:\+)?", part[0]):
            start, end = part.start() + core.start(), part.start() + core.end()
            if re.fullmatch(r"\([^(),]*\)", core[0]):
                start, end = start + 1, end - 1
            if LETTER in row[start:end] or re.search("ns", row[start:end]):
                yield tokens[start].start, tokens[end - 1].end
