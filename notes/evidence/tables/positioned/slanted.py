"""Text that is set at an angle: the names of narrow columns, and labels beside a group of rows."""

from dataclasses import replace
from itertools import pairwise

from notes.evidence.tables.plain import tidy
from notes.evidence.tables.positioned.lines import Line, Phrase, Ruling
from notes.evidence.tables.positioned.words import Word
from readings.pdf.drawing import Slanted
from readings.pdf.geometry import union


def slanted_phrases(texts: list[Slanted]) -> list[Phrase]:
    """Each label that is set at an angle, whole, though it may be drawn in bits."""
    labels: list[list[Slanted]] = []
    for text in texts:
        last = labels[-1][-1] if labels else None
        reach = text.rect.grown(0.45 * text.size)
        if last and min(reach.shared_width(last.rect), reach.shared_height(last.rect)) > 0:
            labels[-1].append(text)
        else:
            labels.append([text])
    return [Phrase((word,)) for label in labels if (word := _slanted_word(label)).text]


def _slanted_word(label: list[Slanted]) -> Word:
    text, rect, size = label[0].text, union(each.rect for each in label), label[0].size
    for before, each in pairwise(label):
        gap = -min(each.rect.shared_height(before.rect), each.rect.shared_width(before.rect))
        text += " " * (gap > 0.2 * size) + each.text
    if 20 < label[0].angle < 70:  # It rises from the column that it names.
        rect = rect._replace(x1=rect.x0 + 1.5 * size)
    return Word(tidy(text), rect, rect.middle + 0.3 * size, size, slanted=True)


def with_slanted_names(lines: list[Line], slanted: list[Phrase]) -> list[Line]:
    """What is level with no row of numbers is a line of the header, at the height that it rises from."""
    if not lines:
        return lines
    extent = union(line.rect for line in lines)
    rows = [line.rect for line in lines if any(each.is_value for each in line.phrases[1:])]
    levels: list[list[Phrase]] = []
    for each in sorted(slanted, key=lambda each: each.rect.y1):
        is_near = extent.x0 < each.rect.centre < extent.x1 + each.size and each.rect.y1 > extent.y0 - 2 * each.size
        if is_near and each.rect.y1 < extent.y1 and all(row.shared_height(each.rect) < 1 for row in rows):
            if levels and each.rect.y0 < levels[-1][0].rect.y1:
                levels[-1].append(each)
            else:
                levels.append([each])
    added = []
    for level in levels:
        baseline = level[-1].rect.y1
        names = (Phrase((replace(each.words[0], baseline=baseline),)) for each in level)
        added.append(Line(sorted(names, key=lambda each: each.rect.x0), baseline))
    return sorted(lines + added, key=lambda line: line.baseline)


def beside(slanted: list[Phrase], body: list[Line], ruling: Ruling) -> list[Phrase]:
    """The labels that are level with these rows. One may have two lines."""
    area = union(line.rect for line in body)
    area = area._replace(x0=area.x0 - 5 * ruling.size)
    labels: list[Phrase] = []
    for each in (each for each in slanted if area.holds_centre_of(each.rect)):
        last = labels[-1].rect if labels else None
        if last and last.shared_height(each.rect) > 0 and last.shared_width(each.rect) > -0.8 * each.size:
            labels[-1] += each
        else:
            labels.append(each)
    return labels
