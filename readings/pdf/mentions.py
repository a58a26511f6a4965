"""Finds where the text cites a reference or names a figure, table or algorithm."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from readings.pdf.captions import LABEL, kind_named
from readings.pdf.linked_citations import MAX_RANGE_ENTRIES, Hit, linked_hits, with_links
from readings.pdf.model import Exhibit, Mention, Reference
from readings.pdf.text import Flow, plain

RANGE = re.compile(r"(\d{1,4})(?:\]? ?[–−-] ?\[?(\d{1,4}))?")
NUMBER_LIST = re.compile(r"\[\d{1,4}(?:(?: ?[,;–-] ?|\] ?[–-] ?\[)\d{1,4})*(?=\]|, [^\[\]]{1,30}\])\]?")
ROUND_LIST = re.compile(r"(?<=[a-z] )\(\d{1,3}(?: ?[,–-] ?\d{1,3})*\)")
GLUED_LIST = re.compile(r"(?:(?<=[a-z]{4})|(?<=[a-z]{2}[.,)]))\d{1,3}(?:[,–]\d{1,3})*(?=[.,;:)]?(?:\s|$))")
CITED_YEARS = re.compile(r"(?<![\d.])((?:1[6-9]|20)\d\d)([a-z]?)(?![\w])((?:[,;] ?[a-z]\b)*)")
FAMILY = r"[^\W\d_][\w’'-]*"
NAMES_BEFORE_YEAR = re.compile(
    rf"(?:({FAMILY}),? (?:and|&) (?:[a-z]{{2,3}} |[A-Z]\. ){{0,2}})?({FAMILY})( et\.? al\.?)?"
    r"(?:[’']s)?,? ?[(\[]?(?:\d{4}[a-z]?[,;] ?)*$"
)
EARLIER_NAMES = re.compile(rf"\b(?:{FAMILY}, (?:[a-z]{{2,3}} |[A-Z]\. ){{0,2}}){{1,6}}$")
NAMED_EXHIBITS = re.compile(
    rf"\b((?ai:fig(?:ure)?|tab(?:le)?|alg(?:orithm)?))(s?)\.? ?"
    rf"((?:{LABEL})[A-Za-z]?\b(?:(?:,? and |, | ?[–&] ?| to )(?:{LABEL})[A-Za-z]?\b)*)"
)


MIN_SQUARE_CITATIONS_PER_ENTRY = 0.25
MIN_GLUED_ENTRY_SHARE = 0.5
ELEMENT_SIGN_REACH_CHARACTERS = 2


def with_citations(references: list[Reference], flow: Flow) -> tuple[Reference, ...]:
    keys = {reference.key: at for at, reference in enumerate(references) if reference.key}
    if not keys:
        hits = list(author_year_hits(references, flow.text))
    elif all(key.isdecimal() for key in keys):
        hits = hits_by_number(keys, flow)
    else:
        hits = list(keyed_hits(keys, flow.text))
        # "[Owner et al., 2019]" is also cited as "Owner et al. [2019]".
        if any(re.search(r" \d{4}", key) for key in keys):
            hits = list(author_year_hits(references, flow.text)) or hits
    cited: dict[int, list[Mention]] = defaultdict(list)
    for which, start, end in with_links(hits, linked_hits(references, flow)):
        cited[which].append(flow.mention(start, end))
    return tuple(replace(reference, citations=tuple(cited[at])) for at, reference in enumerate(references))


def hits_by_number(keys: dict[str, int], flow: Flow) -> list[Hit]:
    """A paper cites in one manner; the others would be its exponents and equation numbers."""

    def entries(hits: list[Hit]) -> int:
        return len({hit.which for hit in hits})

    square = list(numbered_hits(keys, flow.text, NUMBER_LIST))
    if len(square) >= MIN_SQUARE_CITATIONS_PER_ENTRY * len(keys):
        return square
    raised = raised_hits(keys, flow)
    # Some fonts have superscripts of their own, which stand on the baseline like any digit.
    glued = sorted({*raised, *numbered_hits(keys, flow.text, GLUED_LIST)}, key=lambda hit: hit.start)
    is_glued = entries(glued) >= MIN_GLUED_ENTRY_SHARE * len(keys) and any(hit not in raised for hit in glued)
    return max(square, raised, glued if is_glued else [], list(numbered_hits(keys, flow.text, ROUND_LIST)), key=entries)


def numbers_in(keys: dict[str, int], marker: str, offset: int) -> Iterator[Hit]:
    parts = list(RANGE.finditer(marker))
    if all(part[1] in keys for part in parts):  # "[0, 1]" is an interval
        for part in parts:
            start, end = part.span() if len(parts) > 1 else (0, len(marker))
            for number in range(int(part[1]), min(int(part[2] or part[1]), int(part[1]) + MAX_RANGE_ENTRIES) + 1):
                if str(number) in keys:
                    yield Hit(keys[str(number)], offset + start, offset + end)


def numbered_hits(keys: dict[str, int], text: str, pattern: re.Pattern[str]) -> Iterator[Hit]:
    for marker in pattern.finditer(text):
        if "∈" not in text[max(marker.start() - ELEMENT_SIGN_REACH_CHARACTERS, 0) : marker.start()]:
            yield from numbers_in(keys, marker[0], marker.start())


def raised_hits(keys: dict[str, int], flow: Flow) -> list[Hit]:
    sure, doubtful = list[Hit](), list[Hit]()
    for line, offset in zip(flow.lines, flow.starts, strict=False):
        if line.raised:
            raised = "".join(char if at in line.raised else "_" for at, char in enumerate(line.text))
            for marker in re.finditer(r"\d+(?:_?[,–−-]_?\d+)*", raised):
                follows_word = re.search(r"(?:[^\W\d]{3}|[.,;:)”]) ?$", line.text[: marker.start()])
                if marker.start() and line.text[marker.start() - 1] not in "−-":
                    numbers = line.text[marker.start() : marker.end()]
                    (sure if follows_word else doubtful).extend(numbers_in(keys, numbers, offset + marker.start()))
    # After a short name, as in "v2", a raised number may be an exponent. It is not, if nothing else cites its entry.
    cited = {hit.which for hit in sure}
    return sure + [
        hit for hit in doubtful if hit.which not in cited and len(cited) >= MIN_GLUED_ENTRY_SHARE * len(keys)
    ]


def keyed_hits(keys: dict[str, int], text: str) -> Iterator[Hit]:
    known = {plain(key): at for key, at in keys.items()}
    for marker in re.finditer(r"\[[^\[\]]{2,200}\]", text):
        if plain(marker[0]) in known:
            yield Hit(known[plain(marker[0])], *marker.span())
            continue
        for part in re.finditer(r"[^\[\],; ][^\[\],;]*", marker[0]):
            if plain(part[0]) in known:
                yield Hit(known[plain(part[0])], marker.start() + part.start(), marker.start() + part.end())


NAMES_REACH_CHARACTERS = 80  # before the year
ET_AL_AUTHORS = 3  # or more


def author_year_hits(references: list[Reference], text: str) -> Iterator[Hit]:
    known = defaultdict(list)
    for at, reference in enumerate(references):
        if reference.authors:
            known[family_name(reference.authors[0]), reference.year].append(at)
    for year in CITED_YEARS.finditer(text):
        since = max(year.start() - NAMES_REACH_CHARACTERS, 0)
        if not (names := NAMES_BEFORE_YEAR.search(text[since : year.start()])):
            continue
        group = 1 if names[1] and not names[3] and (plain(names[1]), int(year[1])) in known else 2
        options = known.get((plain(names[group]), int(year[1])), [])
        count, start = ET_AL_AUTHORS if names[3] else 2 if group == 1 else 1, since + names.start(group)
        # biblatex names as many authors before "et al." as tell two entries apart.
        if (names[1] or (names[3] and not options)) and (
            spelt_out := EARLIER_NAMES.search(text, since, since + names.start(1 if names[1] else 2))
        ):
            # "Owner, Guest, and Teammate 2019": the first of them that opens an entry of that year.
            earlier = re.finditer(FAMILY, spelt_out[0])
            if first := next((name for name in earlier if (plain(name[0]), int(year[1])) in known), None):
                options, count, group = known[plain(first[0]), int(year[1])], ET_AL_AUTHORS, 2
                start = spelt_out.start() + first.start()
        for letter in [year[2], *re.findall("[a-z]", year[3])] if year[2] else [""]:
            lettered = [at for at in options if letter and year[1] + letter in references[at].raw]
            fitting = [at for at in options if min(len(references[at].authors), ET_AL_AUTHORS) == count]
            if group == 1:
                fitting = [at for at in fitting if family_name(references[at].authors[1]) == plain(names[2])] or fitting
            for at in (lettered or fitting or options)[:1]:
                yield Hit(at, start, year.end())


def family_name(name: str) -> str:
    return plain(name.rpartition(" ")[2])


def with_mentions(exhibits: list[Exhibit], flow: Flow) -> tuple[Exhibit, ...]:
    found: dict[tuple[str, str], list[Mention]] = defaultdict(list)
    for named in NAMED_EXHIBITS.finditer(flow.text):
        kind = kind_named(named[1])
        labels = list(re.finditer(LABEL, named[3]))[: None if named[2] else 1]
        for at, label in enumerate(labels):
            start = named.start(3) + label.start() if at else named.start()
            mention = flow.mention(start, named.start(3) + label.end())
            found[kind, label[0]].append(mention)
            if (
                at
                and named[3][labels[at - 1].end() : label.start()].strip() in ("–", "to")
                and (labels[at - 1][0] + label[0]).isdecimal()
            ):
                for between in range(int(labels[at - 1][0]) + 1, int(label[0])):
                    found[kind, str(between)].append(mention)
    return tuple(replace(exhibit, mentions=tuple(found[exhibit.kind, exhibit.label])) for exhibit in exhibits)
