"""Finds the repository that a paper gives as its own. Most that it links to are those of its tools and baselines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from readings.pdf.text import Flow, plain

REPOSITORY = re.compile(
    r"(?:https?://)?(?:www\.)?((?:(?:github\.com|gitlab\.com|bitbucket\.org|codeberg\.org|huggingface\.co)/[\w.-]+"
    r"|anonymous\.4open\.science/r)/[\w./-]*\w)"
)
CODE = r"(?<![a-z])(?:code(?:s|base)?|implementations?|software|scripts?|library|package|toolkit|toolbox|repository)\b"
AVAILABLE = r"\b(?:available|accessed|accessible|released?|found|open.?sourced?|hosted|public)\b"
CLAIMS_CODE = re.compile(
    rf"\b(?:our|my) (?:[\w,-]+ ){{0,4}}{CODE}(?! (?:is |are )?(?:based|buil|adapt|follow|relies|uses))"
    rf"(?: ?:|.*{AVAILABLE})"
    rf"|\bwe (?:\w+ ){{0,2}}(?:release|publish|provide|share|open.source|ma[kd]e)d?\b.*{CODE}"
    r"|\bwe (?:\w+ ){0,2}(?:release|open.source)\b"
    rf"|{CODE} (?:for|of|to reproduce|to replicate) (?:all )?(?:of )?(?:our|this (?:paper|work))\b",
    re.I,
)
OFFERS_CODE = re.compile(rf"{CODE}(?:[\w ,&]{{0,25}}:| at\b|.*{AVAILABLE})|\b(?:github|project page) ?:", re.I)
CITATION = re.compile(r"et al\b|\[\d+[\d, –]*\]|\b(?:19|20)\d\d[a-z]?[)\]]")
BORROWED = (
    r"based on|buil[dt]s? (?:up)?on|(?:adapted|taken|borrowed) from|(?:provided|released|published|implemented) by"
)
IS_ANOTHERS = re.compile(
    rf"\b(?:baselines?|their|official|original|authors[’']|third.party|using the|{BORROWED}|{CODE} (?:uses|relies)"
    r"|we (?:\w+ )?(?:use|adopt|follow|compare|thank|run|ran|obtain|download|employ|utili[sz]e)e?d?(?! to\b)"
    rf"|we (?:train|evaluat)e?d? (?:with|using))\b|{CITATION.pattern}",
    re.I,
)
ENDS_IN_ASIDE = re.compile(r"([A-Z][\w-]+) \($")
INTRODUCES = re.compile(r"\b(?:we (?:present|introduce|propose|develop)|our|called|named|github)\b", re.I)
NAMES_ITS_METHOD = re.compile(rf"(?i:{CODE}) (?:of|for) (?:the )?([A-Z][\w-]+)")
BARE_FOOTNOTE = re.compile(r"\W*(\d{1,2}|[*∗†‡])\W*")
LAST_OPENING_PAGE = 2
CONTEXT_CHARACTERS = 200


class Link(NamedTuple):
    path: str
    said: str  # the words that lead up to it in its sentence
    context: str  # and the text before, whatever the sentence
    page: int


def find_code_links(front: str, flow: Flow, title: str, targets: tuple[str, ...]) -> tuple[str, ...]:
    """`front` is the text of the byline and the abstract, and `targets` are the addresses that they link to."""
    links = list(_links_in(flow))
    claimed = [link.path for link in links if _is_claimed(link, title)]
    refused = {link.path for link in links if _is_anothers(link, title)} - set(claimed)
    linked = [found[1] for target in targets if (found := REPOSITORY.match(target))]
    in_front = [found[1] for found in REPOSITORY.finditer(front)] + linked
    first_mentions = {link.path: link for link in reversed(links) if link.page == 1 and link.path in front}
    passing = [path for path, link in first_mentions.items() if _is_in_passing(link, title)]
    paths = [path for path in in_front if not any(path.startswith(other) for other in passing)] + claimed
    paths = paths or _offered([link for link in links if link.path not in refused])
    # An underscore that is drawn as a rule, or a line break, cuts a printed address short.
    paths = [path if path in linked else next((to for to in linked if to.startswith(path)), path) for path in paths]
    paths.sort(key=lambda path: path.startswith("huggingface"))  # it holds weights and data more often than code
    return tuple(dict.fromkeys(f"https://{path}" for path in paths))


def _is_claimed(link: Link, title: str) -> bool:
    """Whether the paper says "our code", or has the repository's name before the colon of its title."""
    name, colon, _ = title.partition(":")
    is_namesake = bool(colon) and plain(link.path.split("/")[2]) == plain(name)
    claim = CLAIMS_CODE.search(link.said)
    return is_namesake or bool(claim and not re.search(r"(?i)\b(?:based on|their|provided by)\b", link.said))


def _is_anothers(link: Link, title: str) -> bool:
    method = NAMES_ITS_METHOD.search(link.said)
    return bool(IS_ANOTHERS.search(link.said) or (method and plain(method[1]) not in plain(title)))


def _is_in_passing(link: Link, title: str) -> bool:
    """An abstract seldom links to another's code, whatever else its sentence says of baselines."""
    aside = ENDS_IN_ASIDE.search(link.said.rstrip())
    is_own = not aside or plain(aside[1]) in plain(title) or re.search(CODE, aside[1], re.I)
    is_borrowed = re.search(rf"(?:{BORROWED})(?:(?!\b(?:is|are)\b)[^,;])*$", link.said, re.I)
    return bool(is_borrowed) or not (is_own or INTRODUCES.search(link.said))


def _offered(links: list[Link]) -> list[str]:
    """A plain "The code is available at" is also said of each baseline, but later on and after a citation."""
    offers = [link for link in links if OFFERS_CODE.search(link.said)]
    early = [link.path for link in offers if link.page <= LAST_OPENING_PAGE]
    late = [link.path for link in offers if not CITATION.search(link.context)]
    has_one_owner = len({link.path.split("/")[1] for link in offers}) == 1
    return early or (late if has_one_owner else [])


def _links_in(flow: Flow) -> Iterator[Link]:
    """A footnote that holds nothing but a link is introduced by the sentence with its mark."""
    for found in REPOSITORY.finditer(flow.text):
        mention = flow.mention(*found.span())
        said = re.split(r"://\S+ (?=\d)", mention.sentence.partition(found[0])[0])[-1]
        context = flow.text[max(found.start() - CONTEXT_CHARACTERS, 0) : found.start()].rpartition("\n")[2]
        if mark := BARE_FOOTNOTE.fullmatch(said):
            said = context = _sentence_with_mark(flow, mention.page, mark[1])
        yield Link(found[1], said, context, mention.page)


def _sentence_with_mark(flow: Flow, page: int, mark: str) -> str:
    for line, start in zip(flow.lines, flow.starts, strict=False):
        if line.page == page:
            for found in re.finditer(rf"(?<=[^\W\d]{{2}})[.,) ]{{0,2}}({re.escape(mark)})(?!\d)", line.text):
                if found.start(1) in line.raised:
                    return flow.mention(start + found.start() - 1, start + found.start()).sentence
    return ""
