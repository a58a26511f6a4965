"""Folders and archives to import, as people's tools write them."""

import zipfile
from dataclasses import asdict

from notes.exchange.imports.files import open_importable
from notes.writing.texts.models import Link, Text


class RawName(zipfile.ZipInfo):
    """A name in the given bytes, without the flag that says UTF-8."""

    def __init__(self, name, encoding):
        super().__init__(name)
        self.raw, self.create_system = name.encode(encoding), 3 if encoding == "utf-8" else 0

    def _encodeFilenameFlags(self):  # noqa: N802
        return self.raw, self.flag_bits


def folder(path, files):
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def archive(path, files, *, names_in=None, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path := path.with_suffix(".zip"), "w") as packed:
        for name, content in files.items():
            packed.writestr(RawName(name, names_in) if names_in else name, content, method)
    return path


def imported(viewer, path):
    """Every import of these tests also shows that its preview says the same."""
    before = list(Text.objects.order_by("pk").values())
    preview = open_importable(path, path.name).preview(viewer)
    assert list(Text.objects.order_by("pk").values()) == before
    result = open_importable(path, path.name).bring_in(viewer, lambda tally: None)
    assert asdict(result) == asdict(preview)
    return result


def text_of(title):
    return Text.objects.get(scope__title=title)


def edges(**only):
    return set(Link.objects.filter(**only).values_list("text__scope__title", "note__title"))
