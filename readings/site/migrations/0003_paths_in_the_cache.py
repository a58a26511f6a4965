"""A pickle names its classes by their paths, so answers of arXiv's that were cached before a move follow theirs."""

import base64
import io
import pickle

from django.db import migrations

MOVED = {"readings.papers.searching": "readings.papers.arxiv_search"}


class Follower(pickle.Unpickler):
    def find_class(self, module, name):
        return super().find_class(MOVED.get(module, module), name)


def follow(apps, schema_editor):
    with schema_editor.connection.cursor() as cursor:
        cursor.execute("SELECT cache_key, value FROM site_cache WHERE cache_key LIKE %s", ["%:arxiv-search:%"])
        for key, stored in cursor.fetchall():
            try:
                search = Follower(io.BytesIO(base64.b64decode(stored))).load()
            except (ImportError, AttributeError):
                continue  # Its class has moved again since, and the cache will drop it.
            value = base64.b64encode(pickle.dumps(search)).decode()
            cursor.execute("UPDATE site_cache SET value = %s WHERE cache_key = %s", [value, key])


class Migration(migrations.Migration):
    dependencies = [("site", "0002_paths_of_jobs")]

    operations = [migrations.RunPython(follow, migrations.RunPython.noop)]
