import errno
import io
from pathlib import Path

import pytest
from django.core.files import File
from django.db import connection

from readings.site.storage import Storage
from readings.site.upkeep import refresh_statistics
from readings.teams.models import Library


def test_a_table_is_analysed_again_once_it_has_doubled(db):
    def analysed_after_adding(count):
        Library.objects.bulk_create(Library(name="Lab") for _ in range(count))
        return Library._meta.db_table in refresh_statistics()

    on_sqlite = connection.vendor == "sqlite"
    assert [analysed_after_adding(count) for count in (10, 90, 90, 10)] == [False, on_sqlite, False, on_sqlite]


def test_a_file_that_could_not_be_finished_leaves_the_earlier_one_and_nothing_else(tmp_path):
    class FillsTheDisk(File):
        def chunks(self):
            yield b"half"
            raise OSError(errno.ENOSPC, "No space left on device")

    storage = Storage(location=tmp_path)
    assert [storage.save("pdf/a", io.BytesIO(content)) for content in (b"first", b"whole")] == ["pdf/a", "pdf/a"]
    with pytest.raises(OSError, match="No space"):
        storage.save("pdf/a", FillsTheDisk(io.BytesIO()))
    assert [path.read_bytes() for path in Path(tmp_path).rglob("*") if path.is_file()] == [b"whole"]
