import io

from readings.papers.crops import crop_name
from readings.papers.storing import keep
from tests.support.making import give_pdf


def furnish(world):
    file = give_pdf(world.paper)
    table = world.paper.exhibits.get(kind="table")
    keep(crop_name(file, table), io.BytesIO(b"picture"))  # spares each walk a child process
    return {"file_id": file.pk, "exhibit_id": table.pk}
