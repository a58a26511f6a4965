"""A pickle names its classes by their modules, so arXiv searches that were cached before a move follow their class.

The pickles are not loaded, because the classes may have other fields by the time that this runs.
"""

import base64
import pickle
import pickletools

from django.db import migrations

OLD, NEW = b"readings.papers.searching", b"readings.papers.arxiv_search"


def pickled(name):
    return pickle.SHORT_BINUNICODE + bytes([len(name)]) + name


def follow(apps, schema_editor):
    with schema_editor.connection.cursor() as cursor:
        cursor.execute("SELECT cache_key, value FROM site_cache WHERE cache_key LIKE %s", ["%:arxiv-search:%"])
        for key, stored in cursor.fetchall():
            renamed = base64.b64decode(stored).replace(pickled(OLD), pickled(NEW))
            value = base64.b64encode(pickletools.optimize(renamed)).decode()  # That sets its frames' lengths right.
            cursor.execute("UPDATE site_cache SET value = %s WHERE cache_key = %s", [value, key])


class Migration(migrations.Migration):
    dependencies = [("site", "0002_paths_of_jobs")]

    operations = [migrations.RunPython(follow, migrations.RunPython.noop)]
