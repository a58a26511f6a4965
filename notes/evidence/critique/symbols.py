"""The notation table, and the check that every other symbol is introduced in prose."""

import re
from collections import defaultdict
from collections.abc import Iterator

from notes.evidence.critique.blocks import Block, Kind
from notes.evidence.critique.declarations import declared
from notes.evidence.critique.findings import Finding, Rule
from notes.evidence.critique.masking import FORMULA, Formula
from notes.evidence.critique.parts import Part
from notes.evidence.critique.summary import Summary
from notes.evidence.critique.tex import GREEK, Symbol, usage

ALWAYS_EXEMPT = set("ijπΔI")  # indices, and constants that need no introduction
INDEX_LETTERS = set("klmnt")  # exempt once they have stood in a subscript
CONTEXT = 60

_SYMBOL_HEADER = re.compile(r"symbol|notation|variable|term", re.I)
_MEANING_HEADER = re.compile(r"meaning|description|definition|denotes|what", re.I)
_ENTRY = re.compile(
    rf"(?P<symbols>(?:{FORMULA}|[\s,*]|and){{1,40}}|\S{{1,16}} ?(?=[:=–—]|- ))(?:[:=–—-]|is\b|are\b)?(.*)", re.S
)
_RELATION = re.compile(
    r":=|[=<>∈]|\\(?:in|sim|coloneqq|triangleq|equiv|approx|[lg]eq?|ll|gg|subset(?:eq)?|colon)(?![a-z])|:"
)
_DEFINITION = re.compile(r":=|\\(?:coloneqq|triangleq|equiv)")
_LIST_BEFORE = re.compile(rf"(?:{FORMULA}(?:,? and |,? or |, ))+$")
_LIST_AFTER = re.compile(rf"(?:(?:,? and |,? or |, ){FORMULA})+")
_NAMING_AFTER = re.compile(
    r" ?(?:[:=–—] ?\w|\((?!see|eq|fig|table)[a-z]|,? (?:the|an?|its|their|our|which is)\b"
    r"|(?:be|denotes?|stands? for|represents?|means|counts|measures|indexes|refers? to|holds|controls|sets|being"
    r"|for the)\b"
    r"|(?:is|are) (?!(?:too|very|not|so|then|also|large|small|big|high|low|tuned|chosen|used|set|fixed|kept"
    r"|increased)\b))",
    re.I,
)
# Beside one of these words a symbol is merely used. Beside any other it is being named: "the step size η", "N layers".
_NOT_A_NAME = re.compile(
    r"a|an|the|of|on|in|into|to|from|at|as|for|with|without|over|under|than|then|that|this|these|those|and|or|but"
    r"|if|so|"
    r"when|while|once|because|since|until|unless|whether|is|are|was|were|be|been|has|have|had|do|does|did|can|may|must|"
    r"will|would|should|not|only|also|both|each|every|any|all|some|about|between|through|via|per|where|here|we|they|it|"
    r"its|their|which|how|very|too|large|larger|small|smaller|big|high|higher|low|lower|good|same|roughly|just|still|"
    r"after|before|throughout|again|instead|alone|zero|one|during|like|across|against|within|up|down|by|"
    r"(?:grow|shrink|set|sett|fix|pick|increas|decreas|ris|fall|chang|depend|tun|us|choos|vary|vari|doubl|halv|rais"
    r"|need|tak|cost|becom|"
    r"get|go|mak|matter|giv|comput|add|keep|appl[yi]|requir|stay|remain|reduc|minimi[sz]|maximi[sz]|affect|help|hurt)"
    r"(?:e|s|es|ed|ing)?|\w+ly",
    re.I,
)


def notation(summary: Summary) -> dict[str, str]:
    """Each symbol of the notation part, as TeX, with its meaning."""
    meanings: dict[str, str] = {}
    for symbols, meaning in _entries(summary):
        if said := summary.masked.read(meaning):
            for symbol in symbols:
                meanings.setdefault(symbol, said)
    return meanings


class Glossary:
    """Looks up the entries of a notation that explain a formula."""

    def __init__(self, meanings: dict[str, str]) -> None:
        self._by_letter: dict[str, list[tuple[Symbol, str]]] = defaultdict(list)
        for tex in meanings:
            for symbol in usage(tex).symbols[:1]:
                self._by_letter[symbol.letter].append((symbol, tex))

    def entries_for(self, tex: str) -> list[str]:
        found: list[str] = []
        for used in dict.fromkeys(usage(tex).symbols):
            entries = self._by_letter[used.letter]
            same = [spelling for symbol, spelling in entries if symbol == used]
            # Another index, or none, leaves it the same symbol: `x_t` is explained by `x` or `x_i`, `d_v` not by `d_k`.
            indexed = [spelling for symbol, spelling in entries if symbol.label in ("", "i", "j", "t")]
            found += same or ([] if used.is_named else indexed)
        return list(dict.fromkeys(found))


def _entries(summary: Summary) -> Iterator[tuple[list[str], str]]:
    for block in summary.within(Part.NOTATION):
        if block.kind is Kind.TABLE:
            yield from _table_entries(block, summary)
            continue
        for text in [block.text] if block.kind is Kind.ITEM else block.lines:
            if entry := _ENTRY.match(text):
                yield _spellings(entry["symbols"], summary), entry[2].strip()


def notation_columns(table: Block) -> list[tuple[int, int]]:
    """Each column of symbols, with the column of their meanings."""
    header, has_header = table.rows[0].cells, _has_header(table)
    columns = [index for index, name in enumerate(header) if has_header and _SYMBOL_HEADER.search(name)] or [0]
    meanings = [index for index, name in enumerate(header) if _MEANING_HEADER.search(name) and index not in columns]
    return [
        (column, min(meanings, key=lambda index: (index < column, index), default=column + 1)) for column in columns
    ]


def _has_header(table: Block) -> bool:
    corner = table.rows[0].cells[0]
    return not re.search(FORMULA, corner) and len(corner) > 2


def _table_entries(table: Block, summary: Summary) -> Iterator[tuple[list[str], str]]:
    columns = notation_columns(table)
    for row in table.rows[_has_header(table) :]:
        for column, beside in columns:
            if column < len(row.cells):
                yield _spellings(row.cells[column], summary), "".join(row.cells[beside : beside + 1])


def _spellings(cell: str, summary: Summary) -> list[str]:
    """The symbols in a cell, which may list several, with or without dollar signs."""
    written = [formula.tex for _, formula in summary.masked.formulas_in(cell)] or [summary.masked.read(cell)]
    symbols = [symbol for tex in written for symbol in _split_at_commas(tex)]
    return [f"\\{symbol}" if symbol in GREEK else symbol for symbol in symbols if symbol]


def _split_at_commas(tex: str) -> list[str]:
    pieces, depth = [""], 0
    for token in re.findall(r"\\.|.", tex, re.S):
        depth += (token[-1] in "{([") - (token[-1] in "})]")
        if token == "," and depth == 0:
            pieces.append("")
        else:
            pieces[-1] += token
    return [re.sub(r"^(?:\\[ ,;]|\s)+", "", piece).strip() for piece in pieces]


class _Introductions:
    """The earliest paragraph in which each symbol is explained."""

    def __init__(self) -> None:
        self._labels: dict[str, dict[str, int]] = defaultdict(dict)

    def add(self, symbols: list[Symbol], paragraph: int) -> None:
        for symbol in symbols:
            for label in (symbol.label, "*"):
                self._labels[symbol.letter].setdefault(label, paragraph)

    def first(self, symbol: Symbol) -> int | None:
        """`x_i` is explained by any `x`; `d_ff` by itself or by a plain `d`, but not by `d_model`."""
        labels = self._labels[symbol.letter]
        accepted = (symbol.label, "") if symbol.is_named else ("*",)
        return min((labels[label] for label in accepted if label in labels), default=None)


def undefined_symbols(summary: Summary) -> Iterator[Finding]:
    introduced = _Introductions()
    for spellings, _ in _entries(summary):
        introduced.add([symbol for tex in spellings for symbol in usage(tex).symbols], 0)
    exempt = set(ALWAYS_EXEMPT)
    first_uses: dict[str, tuple[Symbol, Formula, int]] = {}
    lead_in = ""
    for block in summary.blocks:
        text = block.text.replace("\n", " ")
        for offset, formula in summary.masked.formulas_in(text):
            used = usage(formula.tex)
            exempt |= used.bound | (used.indices & INDEX_LETTERS)
            if block.part is Part.NOTATION:
                introduced.add(used.symbols, 0)
                continue
            before = re.sub(r"[*_]", "", text[max(offset - CONTEXT, 0) : offset])
            after = re.sub(r"[*_]", "", text[offset + 1 : offset + CONTEXT])
            if formula.display and not before.strip():
                before = lead_in
            introduced.add(_introduced_by(formula, before, after) + declared(formula.tex), block.paragraph)
            for symbol in used.symbols if block.kind is not Kind.QUOTE else ():
                first_uses.setdefault(str(symbol), (symbol, formula, block.paragraph))
        lead_in = text[-CONTEXT:]
    for name, (symbol, formula, paragraph) in first_uses.items():
        explained = introduced.first(symbol)
        if (symbol.letter in exempt and not symbol.is_named) or (explained is not None and explained <= paragraph + 1):
            continue
        problem = (
            f"The symbol {name} is {'never explained' if explained is None else 'used well before it is explained'}."
        )
        mend = f"Add it to the notation table, or say here what it is: “where {name} is…”."
        yield Finding(Rule.UNDEFINED_SYMBOL, formula.line, problem, mend, name)


def _introduced_by(formula: Formula, before: str, after: str) -> list[Symbol]:
    """The symbols to which the words around a formula give a name."""
    relation = _RELATION.search(formula.tex)
    subject = formula.tex[: relation.start()] if relation else formula.tex
    # In `a + b` or `O(n d)` the words describe the whole, not its symbols.
    outline = re.sub(r"[_^]\{[^{}]*\}", "", subject)
    if re.search(r"[-+/]|\\(?:[dt]?frac|sum|prod|sqrt|cdot\b|Theta)|O\}?\s*(?:\\left)?\(", outline):
        return []
    symbols = usage(subject).symbols
    if len(symbols) > 1 and not re.search(r"[,(]|\\Delta", outline):
        return []
    if relation and _DEFINITION.fullmatch(relation[0]):
        return symbols
    if formula.display:
        led_into = bool(relation) and not before.rstrip().endswith((".", "?", "!")) and bool(before.strip())
        return symbols if led_into and ("(" not in subject or _is_signature(subject)) else []
    if re.search(
        r"\b(?:let|by|write|writing|call|called|define|denoted?)\s$", before := _LIST_BEFORE.sub("", before), re.I
    ):
        return symbols
    if re.search(r"\bthe (?:\w+ ){1,3}(?:is|are) $", before, re.I):
        return symbols
    if listed := _LIST_AFTER.match(after):
        after = after[listed.end() :]
    if _NAMING_AFTER.match(after) or (relation and re.search(r"(?:\b(?:where|with|here|is|as)|:)\s$", before, re.I)):
        return symbols
    neighbours = re.findall(r"([^\W\d_]{2,})(?:,? | ?\(| of )$", before) + re.findall(r"^[ -]([^\W\d_]{2,})", after)
    return symbols if any(not _NOT_A_NAME.fullmatch(word) for word in neighbours) else []


def _is_signature(tex: str) -> bool:
    """`f(x)` has a symbol to name, and `Attention(Q, K, V)` has none."""
    return bool(usage(tex.partition("(")[0]).symbols)
