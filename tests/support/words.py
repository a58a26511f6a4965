"""What a PDF prints inside a box, to check that the box is in the right place."""

import re

from readings.pdf.document import frame_of, open_document, open_page
from readings.pdf.layout import rows
from readings.pdf.sideways import read_turned


def words_in(path, number, box, turn=0):
    """Row by row from the top, and from the left in each row."""
    document = open_document(path)
    shown, view = frame_of(open_page(document, number)), read_turned(document, number, turn)
    area = shown.moved(shown.rect(box), view.frame)
    return [
        word[0]
        for row in rows([line for line in view.lines if area.shared_width(line.rect) > 0])
        for line in row
        for word in re.finditer(r"\S+", line.text)
        if area.holds_centre_of(line.part(*word.span()))
    ]
