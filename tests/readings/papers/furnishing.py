import io

from django.core.files.storage import default_storage

from readings.papers.crops import crop_name
from tests.support.making import give_pdf


def furnish(world):
    file = give_pdf(world.paper)
    table = world.paper.exhibits.get(kind="table")
    default_storage.save(crop_name(file, table), io.BytesIO(b"picture"))  # spares each walk a child process
    return {"file_id": file.pk, "exhibit_id": table.pk}
