"""Finds where the text cites a reference or names a figure, table or algorithm."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from readings.pdf.captions import LABEL, kind_named
from readings.pdf.model import Exhibit, Mention, Reference
from readings.pdf.text import Flow, plain

Hit = tuple[int, int, int]  # which reference, and where its marker starts and ends
RANGE = re.compile(r"(\d{1,4})(?:\]? ?[–-] ?\[?(\d{1,4}))?")
NUMBER_LIST = re.compile(r"\[\d{1,4}(?:(?: ?[,;–-] ?|\] ?[–-] ?\[)\d{1,4})*(?=\]|, [^\[\]]{1,30}\])\]?")
ROUND_LIST = re.compile(r"(?<=[a-z] )\(\d{1,3}(?: ?[,–-] ?\d{1,3})*\)")
CITED_YEARS = re.compile(r"(?<![\d.])((?:1[6-9]|20)\d\d)([a-z]?)(?![\w])((?:[,;] ?[a-z]\b)*)")
FAMILY = r"[^\W\d_][\w’'-]*"
NAMES_BEFORE_YEAR = re.compile(
    rf"(?:({FAMILY}),? (?:and|&) (?:[a-z]{{2,3}} ){{0,2}})?({FAMILY})( et\.? al\.?)?"
    r"(?:[’']s)?,? ?[(\[]?(?:\d{4}[a-z]?[,;] ?)*$"
)
EARLIER_NAMES = re.compile(rf"\b(?:{FAMILY}, (?:[a-z]{{2,3}} ){{0,2}}){{1,6}}$")
NAMED_EXHIBITS = re.compile(
    rf"\b((?ai:fig(?:ure)?|tab(?:le)?|alg(?:orithm)?))(s?)\.? ?"
    rf"((?:{LABEL})[A-Za-z]?\b(?:(?:,? and |, | ?[–&] ?| to )(?:{LABEL})[A-Za-z]?\b)*)"
)


MIN_SQUARE_CITATIONS_PER_ENTRY = 0.25
MAX_RANGE_ENTRIES = 50  # after its first
ELEMENT_SIGN_REACH_CHARACTERS = 2


def with_citations(references: list[Reference], flow: Flow) -> tuple[Reference, ...]:
    keys = {reference.key: at for at, reference in enumerate(references) if reference.key}
    if not keys:
        hits = list(author_year_hits(references, flow.text))
    elif all(key.isdecimal() for key in keys):
        # A paper cites in one manner; the others would be its exponents and equation numbers.
        square = list(numbered_hits(keys, flow.text, NUMBER_LIST))
        others = list(raised_hits(keys, flow)), list(numbered_hits(keys, flow.text, ROUND_LIST))
        is_square = len(square) >= MIN_SQUARE_CITATIONS_PER_ENTRY * len(keys)
        hits = square if is_square else max(square, *others, key=lambda hits: len({h[0] for h in hits}))
    else:
        hits = list(keyed_hits(keys, flow.text))
    cited: dict[int, list[Mention]] = defaultdict(list)
    for which, start, end in hits:
        cited[which].append(flow.mention(start, end))
    return tuple(replace(reference, citations=tuple(cited[at])) for at, reference in enumerate(references))


def numbers_in(keys: dict[str, int], marker: str, offset: int) -> Iterator[Hit]:
    parts = list(RANGE.finditer(marker))
    if all(part[1] in keys for part in parts):  # "[0, 1]" is an interval
        for part in parts:
            start, end = part.span() if len(parts) > 1 else (0, len(marker))
            for number in range(int(part[1]), min(int(part[2] or part[1]), int(part[1]) + MAX_RANGE_ENTRIES) + 1):
                if str(number) in keys:
                    yield keys[str(number)], offset + start, offset + end


def numbered_hits(keys: dict[str, int], text: str, pattern: re.Pattern[str]) -> Iterator[Hit]:
    for marker in pattern.finditer(text):
        if "∈" not in text[max(marker.start() - ELEMENT_SIGN_REACH_CHARACTERS, 0) : marker.start()]:
            yield from numbers_in(keys, marker[0], marker.start())


def raised_hits(keys: dict[str, int], flow: Flow) -> Iterator[Hit]:
    for line, offset in zip(flow.lines, flow.starts, strict=False):
        if line.raised:
            raised = "".join(char if at in line.raised else "_" for at, char in enumerate(line.text))
            for marker in re.finditer(r"\d+(?:[,–-]_?\d+)*", raised):
                if re.search(r"(?:[^\W\d]{3}|[.,;)]) ?$", line.text[: marker.start()]):
                    yield from numbers_in(keys, marker[0], offset + marker.start())


def keyed_hits(keys: dict[str, int], text: str) -> Iterator[Hit]:
    known = {plain(key): at for key, at in keys.items()}
    for marker in re.finditer(r"\[[^\[\]]{2,200}\]", text):
        if plain(marker[0]) in known:
            yield known[plain(marker[0])], *marker.span()
            continue
        for part in re.finditer(r"[^\[\],; ][^\[\],;]*", marker[0]):
            if plain(part[0]) in known:
                yield known[plain(part[0])], marker.start() + part.start(), marker.start() + part.end()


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
        if names[1] and (spelt_out := EARLIER_NAMES.search(text, since, since + names.start(1))):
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
                yield at, start, year.end()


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
