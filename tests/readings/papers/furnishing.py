import io

from django.core.files.storage import default_storage

from readings.papers.crops import crop_name
from readings.papers.intake.storage import store_source
from readings.papers.models import LatexSource
from tests.support.making import give_pdf
from tests.support.sources import TEX


def furnish(world):
    file = give_pdf(world.paper)
    table = world.paper.exhibits.get(kind="table")
    default_storage.save(crop_name(file, table), io.BytesIO(b"picture"))  # spares each walk a child process
    sha256, size = store_source(io.BytesIO(TEX), checked=False)
    LatexSource.objects.create(file_id=file.pk, sha256=sha256, size=size, uploaded_as="main.tex")
    return {"file_id": file.pk, "exhibit_id": table.pk}
