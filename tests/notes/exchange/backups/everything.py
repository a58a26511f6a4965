"""All that a server holds, in a form that can be compared across databases and storages."""

import hashlib
import json

from django.apps import apps
from django.conf import settings
from django.core.files.storage import default_storage


def everything():
    tables = {
        model._meta.label: sorted(
            json.dumps(row, sort_keys=True, default=_plain) for row in model._base_manager.values()
        )
        for model in apps.get_models(include_auto_created=True)
    }
    return {"tables": tables, "files": dict(_files("")), "key": settings.SECRET_KEY}


def _plain(value):
    return bytes(value).hex() if isinstance(value, bytes | memoryview) else str(value)


def _files(folder):
    folders, files = default_storage.listdir(folder)
    for name in files:
        with default_storage.open(folder + name) as content:
            yield folder + name, hashlib.sha256(content.read()).hexdigest()
    for name in set(folders) - {"crops"}:
        yield from _files(f"{folder}{name}/")
