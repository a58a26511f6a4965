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
AVAILABLE = r"\b(?:available|released?|found|open.?sourced?|hosted|public)\b"
CLAIMS_CODE = re.compile(
    rf"\b(?:our|my) (?:[\w,-]+ ){{0,4}}{CODE}(?! (?:is |are )?(?:based|buil|adapt|follow|relies|uses))"
    rf"(?: ?:|.*{AVAILABLE})"
    rf"|\bwe (?:\w+ ){{0,2}}(?:release|publish|provide|share|open.source|ma[kd]e)d?\b.*{CODE}",
    re.I,
)
OFFERS_CODE = re.compile(rf"{CODE}(?:[\w ,&]{{0,25}}:| at\b|.*{AVAILABLE})|\b(?:github|project page) ?:", re.I)
CITATION = re.compile(r"et al\b|\[\d+[\d, –]*\]|\b(?:19|20)\d\d[a-z]?[)\]]")
IS_ANOTHERS = re.compile(
    r"\b(?:baselines?|their|official|original|authors[’']|third.party|based on|buil[dt]s? (?:up)?on|using the"
    r"|(?:adapted|taken|borrowed) from|(?:provided|released|published|implemented) by"
    rf"|we (?:\w+ )?(?:use|adopt|follow|compare|thank)e?d?(?! to\b))\b|{CITATION.pattern}",
    re.I,
)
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
    paths = [path for path in in_front if not any(path.startswith(other) for other in refused)] + claimed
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
