"""Lists as GitHub reads them. Python-Markdown's own want a blank line above, and four spaces for each level."""

import re
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, SubElement

from markdown.blockprocessors import BlockProcessor

from notes.writing.markup.blocks import LIST_MARKER, LIST_UNDER_PROSE, RULE

_ITEM = re.compile(rf" {{0,3}}{LIST_MARKER.pattern}")
_FIRST_ITEM = re.compile(rf"\A{_ITEM.pattern}|^{LIST_UNDER_PROSE.pattern}", re.MULTILINE)
_ENDS_ITEM = re.compile(r">|#{1,6} |\ufdd2")
_TASK = re.compile(r"\[([ xX])\] +")


@dataclass
class _List:
    items: list[list[str]] = field(default_factory=list)
    loose: bool = False


class ListProcessor(BlockProcessor):
    def test(self, parent: Element, block: str) -> bool:
        first = _FIRST_ITEM.search(block)
        return first is not None and not RULE.match(block[first.start() :].partition("\n")[0])

    def run(self, parent: Element, blocks: list[str]) -> None:
        first = _FIRST_ITEM.search(blocks[0])
        assert first
        if first.start():
            blocks[:1] = [blocks[0][: first.start()].rstrip("\n"), blocks[0][first.start() :]]
            self.parser.parseBlocks(parent, [blocks.pop(0)])
            return
        marker = first[1]
        found = _take_list(blocks, marker[-1])
        element = SubElement(parent, "ol" if marker[0].isdigit() else "ul")
        if element.tag == "ol" and int(marker[:-1]) != 1:
            element.set("start", str(int(marker[:-1])))
        for item in found.items:
            self._add_item(element, "\n".join(item).strip("\n"), loose=found.loose)

    def _add_item(self, parent: Element, text: str, *, loose: bool) -> None:
        item = SubElement(parent, "li")
        task = _TASK.match(text)
        self.parser.state.set("item")
        self.parser.parseChunk(item, text[task.end() :] if task else text)
        self.parser.state.reset()
        if not loose and len(item) and item[0].tag == "p":
            item.text = item[0].text
            item.remove(item[0])
        if task:
            holder = item[0] if len(item) and not item.text and item[0].tag == "p" else item
            box = Element("input", {} if task[1] == " " else {"checked": ""})
            box.set("aria-label", "To do" if task[1] == " " else "Done")
            box.tail, holder.text = " " + (holder.text or ""), None
            holder.insert(0, box)
            item.set("class", "task")


def _take_list(blocks: list[str], delimiter: str) -> _List:
    """Take one list's lines from the front of `blocks`, each without its item's indentation."""
    found = _List()
    width = 0
    while blocks:
        block_lines = blocks.pop(0).lstrip("\n").split("\n")
        for number, line in enumerate(block_lines):
            after_blank = number == 0 and bool(found.items)
            indent = len(line) - len(line.lstrip(" "))
            marker = None if RULE.match(line) else _ITEM.match(line)
            inside = found.items and (indent >= width or (indent >= 2 and not (marker and _is_sibling(line, width))))
            if inside:
                found.items[-1] += [""] * after_blank + [line[min(indent, width) :]]
            elif marker and marker[1][-1] == delimiter:
                found.loose |= after_blank
                found.items.append([line[marker.end() :]])
                width = max(marker.end(), indent + 2)
            elif not line:
                continue
            elif marker or after_blank or RULE.match(line) or _ENDS_ITEM.match(line):
                blocks.insert(0, "\n".join(block_lines[number:]))
                return found
            else:
                found.items[-1].append(line)
    return found


def _is_sibling(line: str, width: int) -> bool:
    """Two spaces nest a list even under "1. ", but not when the item above is itself indented as far."""
    marker = _ITEM.match(line)
    return marker is not None and marker.end() <= width
