"""Clips as the pane makes them, from pages whose colours tell which part was cut."""

import io
import json
from functools import cache
from uuid import uuid4

from django.urls import reverse
from PIL import Image
from pypdf import PdfWriter
from pypdf.generic import RectangleObject

from tests.support.pdfs import typeset

RED, GREEN, BLUE, YELLOW = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)
QUARTERS = """
#set page(width: 400pt, height: 600pt, margin: 0pt)
#grid(columns: (200pt,) * 2, rows: (300pt,) * 2, inset: 40pt,
  fill: (x, y) => rgb(("f00", "0f0", "00f", "ff0").at(x + 2 * y)),
  [The first quarter is red.], [The second is green.], [The third is blue.], [The last one is yellow.])
"""


@cache
def quartered_pdf(rotation=0, crop_box=None):
    """One page: red and green above blue and yellow."""
    writer = PdfWriter(clone_from=io.BytesIO(typeset(QUARTERS)))
    writer.pages[0].rotate(rotation)
    if crop_box:
        writer.pages[0].cropbox = RectangleObject(crop_box)
    writer.write(written := io.BytesIO())
    return written.getvalue()


def corners(content):
    """A picture's colours at its top left, top right, bottom left and bottom right."""
    picture = Image.open(io.BytesIO(content)).convert("RGB")
    return [picture.getpixel((x, y)) for y in (3, picture.height - 4) for x in (3, picture.width - 4)]


def clip_fields(file, box=(0.25, 0.25, 0.75, 0.75), page=1, **changed):
    selection = json.dumps({"area": True, "file": str(file.pk), "boxes": [{"page": page, "box": box}]})
    return {"id": uuid4(), "selection": selection, "width": 320, "turn": 0} | changed


def post_clip(client, scope, fields):
    return client.post(reverse("pane:clip", args=[scope.pk]), fields, headers={"HX-Request": "true"})


def clipped(client, scope, paper):
    """The Markdown of a new clip of the middle of the paper's first page."""
    fields = clip_fields(paper.file)
    assert post_clip(client, scope, fields).status_code == 204
    place = f"/papers/{paper.pk}/read/#page=1&box=0.25,0.25,0.75,0.75&file={paper.file.sha256[:8]}"
    return f'[![Figure 7|320](/attachments/{fields["id"]}/)]({place} "Figure 7, p. 1")'
