"""Words from pieces of type. What is raised or lowered is spelt so that it reads right on the line."""

import re
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from notes.evidence.tables.plain import RAISED, tidy
from readings.pdf.geometry import Rect, union
from readings.pdf.typeset import Piece

MAX_SCRIPT_SIZE = 0.9
MIN_RISE_EMS, MIN_DROP_EMS, MAX_SHIFT_EMS = 0.15, 0.06, 0.65
MAX_SCRIPT_GAP_EMS = 0.4
TOUCHING_EMS = 0.12
LETTERS = str.maketrans("\N{INCREMENT}", "Δ")  # TeX's fonts give their capital delta as the sign.
CITED = re.compile(r"\d{1,3}(?:[,–-]\d{1,3})*")
NUMERAL = re.compile(r"[-−+<>~∼(]?[\d,]*\.?\d+%?")
CHANGE = re.compile(r"[-−+↑↓▲▼]\d*\.?\d+%?|\d*\.?\d+%?[↑↓]")
VENUE = re.compile(r"[A-Z][A-Za-z]{2,}(?:[’']\d\d|20\d\d)")
# What these have raised is part of their name: R², mm³, AP with its threshold.
SYMBOL = re.compile(r"(?:^|[^A-Za-z\d-])(?:[^\W\d]|m?A[PR]|[mck]m|m?IoU)$")


@dataclass(frozen=True, eq=False)
class Word:
    text: str
    rect: Rect
    baseline: float
    size: float
    bold: bool = False
    italic: bool = False
    underlined: bool = False
    slanted: bool = False
    font: str = ""


@dataclass
class Cluster:
    """Pieces that touch, each with its level: 1 raised, -1 lowered, 0 on the line of the `base`."""

    base: Piece
    pieces: list[tuple[Piece, int]] = field(default_factory=list)

    def level_of(self, piece: Piece) -> int | None:
        """None if the piece begins another word."""
        base, (last, last_level) = self.base, self.pieces[-1]
        gap = (piece.left - max(each.right for each, _ in self.pieces)) / base.size
        rise = (base.baseline - piece.baseline) / base.size
        if piece.left < self.pieces[0][0].left or gap > MAX_SCRIPT_GAP_EMS or abs(rise) > MAX_SHIFT_EMS:
            return None
        if piece.size < MAX_SCRIPT_SIZE * base.size:
            if rise > MIN_RISE_EMS:
                return 1
            is_small_print = not last_level and last.text[-1].isdigit() and re.match(r"[-−+↑↓\d]", piece.text)
            if rise < -MIN_DROP_EMS or is_small_print or last_level < 0:
                return -1
        return 0 if gap < TOUCHING_EMS and not piece.spaced else None


def read_words(pieces: list[Piece], rules: list[Rect]) -> list[Word]:
    """The pieces come in the order in which they are drawn."""
    clusters: list[Cluster] = []
    for piece in (piece._replace(text=text) for piece in pieces if (text := tidy(piece.text.translate(LETTERS)))):
        level = clusters[-1].level_of(piece) if clusters else None
        if level is None:
            clusters.append(Cluster(piece))
        elif piece.size * MAX_SCRIPT_SIZE > clusters[-1].base.size:
            clusters[-1].base = piece
        clusters[-1].pieces.append((piece, level or 0))
    raised = {text for cluster in clusters for _, text, level in _stretches(cluster) if level > 0}
    cites = any(CITED.fullmatch(text) and text not in ("2", "3") for text in raised)
    # Notes are lettered from the start of the alphabet, so a later letter by itself is part of a name.
    notes = {"a", "b", "c"} | {after for before, after in pairwise("cdefgh") if before in raised}
    return [_word(cluster, rules, notes, cites=cites) for cluster in clusters]


def _stretches(cluster: Cluster) -> list[tuple[Piece, str, int]]:
    runs = ((level, [piece for piece, _ in run]) for level, run in groupby(cluster.pieces, key=lambda each: each[1]))
    return [(run[0], "".join(piece.text for piece in run), level) for level, run in runs]


def _word(cluster: Cluster, rules: list[Rect], notes: set[str], *, cites: bool) -> Word:
    text, stretches, base = "", _stretches(cluster), cluster.base
    for at, (_, part, level) in enumerate(stretches, 1):
        goes_on = at < len(stretches) and stretches[at][1].lstrip("-")[:1].isalnum()
        text += _script(text, part, level, notes, cites=cites, goes_on=goes_on) if level else part
    telling = next((piece for piece, level in cluster.pieces if not level and re.search(r"\w", piece.text)), base)
    rect = union(piece.rect for piece, _ in cluster.pieces)._replace(y0=base.rect.y0, y1=base.rect.y1)
    underlined = any(_underlines(rule, telling, rect) for rule in rules)
    return Word(text, rect, base.baseline, base.size, telling.bold, telling.italic, underlined, font=telling.font)


def _script(before: str, script: str, level: int, notes: set[str], *, cites: bool, goes_on: bool) -> str:
    if level > 0 and re.search(r"(?:^|[·⋅×*(∼~≈]|\dx)(?:10|2)$", before) and re.fullmatch(r"[-−+]?\d+", script):
        return script.translate(RAISED)
    if NUMERAL.fullmatch(before):
        if script[0] in "±([":
            return f" {script}"
        if CHANGE.fullmatch(script):
            return f" ({script})"
        if NUMERAL.fullmatch(script) and (level < 0 or "." in script):
            return f" ± {script}"
    if VENUE.fullmatch(script):
        return f" ({script})"
    if level < 0:
        return f"_{script}" if before[-1:].isdigit() and script[0].isdigit() else script
    is_name = goes_on or SYMBOL.search(before)
    if CITED.fullmatch(script) and cites and not is_name:
        return f" [{script}]"
    if re.fullmatch(r"[-−+]?\d+", script):
        return script.translate(RAISED)
    is_lettered = re.fullmatch(r"[a-h](?:,[a-h])*", script) and not is_name
    is_note = is_lettered and (script in notes or "," in script or before[-1:] == ")" or NUMERAL.fullmatch(before))
    return f"^{script[0]}" if is_note else f"^{script}" if NUMERAL.fullmatch(script) else script


def _underlines(rule: Rect, piece: Piece, word: Rect) -> bool:
    is_near = 0 < rule.y0 - piece.baseline < 0.5 * piece.size
    return is_near and rule.shared_width(piece.rect) > 0.6 * min(piece.rect.width, word.width)


def underlines(pieces: list[Piece], rules: list[Rect]) -> list[Rect]:
    """The rules that begin and end with the letters that stand close over them."""

    def is_underline(rule: Rect) -> bool:
        over = [each for each in pieces if -0.1 < (rule.y0 - each.baseline) / each.size < 0.5]
        over = sorted((each for each in over if rule.shared_width(each.rect) > 0.5), key=lambda each: each.left)
        if not over or any(b.left - a.right > 0.6 * over[0].size for a, b in pairwise(over)):
            return False
        return rule.x0 > over[0].left - 1 and rule.x1 < over[-1].right + 1

    return [rule for rule in rules if is_underline(rule)]
