"""Obsidian's callouts: a quotation that opens with `[!kind] Title`. With `+` or `-` after the bracket it folds."""

import re
from xml.etree.ElementTree import Element, SubElement

from markdown.treeprocessors import Treeprocessor

OPENING = r"\[!(?P<kind>[\w-]{1,40})(?:\|[^\]\n]{0,80})?\](?P<fold>[-+]?)(?![(\[])[ \t]*(?P<title>[^\n]*)"
_TONES = {
    **dict.fromkeys(("tip", "hint", "success", "check", "done"), "good"),
    **dict.fromkeys(("warning", "caution", "attention", "important", "question", "help", "faq"), "warn"),
    **dict.fromkeys(("failure", "fail", "missing", "danger", "error", "bug"), "bad"),
}
_SPELLINGS = {"faq": "FAQ", "tldr": "TL;DR", "todo": "To do"}
CLASSES = {"callout", *(f"callout-{tone}" for tone in _TONES.values())}


def heading(opening: re.Match[str]) -> str:
    """The kind is spelt out, since a colour alone does not reach print or every reader."""
    kind = _SPELLINGS.get(opening["kind"].lower()) or opening["kind"].replace("-", " ").capitalize()
    title = opening["title"].strip()
    return title if title.casefold().startswith(kind.casefold()) else ": ".join(filter(None, [kind, title]))


class Callouts(Treeprocessor):
    def run(self, root: Element) -> None:
        for quote in list(root.iter("blockquote")):
            if len(quote) and quote[0].tag == "p" and (opening := re.match(OPENING, quote[0].text or "")):
                _dress(quote, opening)


def _dress(quote: Element, opening: re.Match[str]) -> None:
    tone = _TONES.get(opening["kind"].lower())
    quote.set("class", f"callout callout-{tone}" if tone else "callout")
    quote[0].text = opening.string[opening.end() :].lstrip()
    title = Element("summary" if opening["fold"] else "p")
    SubElement(title, "strong").text = heading(opening)
    quote[:] = [title, *(quote if quote[0].text else quote[1:])]
    if opening["fold"]:
        details = Element("details", {"open": ""} if opening["fold"] == "+" else {})
        details[:], quote[:] = list(quote), [details]
