"""Files into a ZIP archive as they come, or into a folder without overwriting what was edited there."""

import hashlib
import io
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple
from uuid import UUID

from pydantic import BaseModel, ValidationError

from notes.exchange.exports.selection import Selection
from notes.exchange.exports.vault import File, Vault
from readings.site.refusals import Refused

MANIFEST = ".threepass-export.json"


class Manifest(BaseModel):
    """What the last export into a folder called each paper and note, and the SHA-256 of each file that it wrote."""

    names: dict[UUID, str] = {}
    digests: dict[str, str] = {}


class Written(NamedTuple):
    files: int
    # The names of the files that were left as they are.
    edited_there: list[str]
    left_out: list[str]


class _Pipe(io.RawIOBase):
    def __init__(self) -> None:
        self.chunks: list[bytes] = []

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self.chunks.append(bytes(data))
        return len(data)

    def drain(self) -> bytes:
        chunks, self.chunks = self.chunks, []
        return b"".join(chunks)


def zipped(files: Iterable[File]) -> Iterator[bytes]:
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files:
            archive.writestr(name, content)
            yield pipe.drain()
    yield pipe.drain()


def write_vault(selection: Selection, folder: Path) -> Written:
    manifest = _manifest_in(folder)
    vault = Vault(selection, {pk: name for pk, name in manifest.names.items() if not {"/", "\\"} & set(name)})
    manifest.names = vault.names
    written, left = 0, []
    folder.mkdir(parents=True, exist_ok=True)
    try:
        for name, content in vault.files():
            path, digest = folder / name, _digest(content)
            present = _digest(path.read_bytes()) if path.exists() else None
            if present not in (None, digest, manifest.digests.get(name)):
                left.append(name)
                continue
            if present != digest:
                path.parent.mkdir(exist_ok=True)
                path.write_bytes(content)
                written += 1
            manifest.digests[name] = digest
    finally:
        (folder / MANIFEST).write_text(manifest.model_dump_json(), encoding="utf-8")
    return Written(written, left, list(dict.fromkeys(vault.left_out)))


def _manifest_in(folder: Path) -> Manifest:
    try:
        return Manifest.model_validate_json((folder / MANIFEST).read_bytes())
    except FileNotFoundError:
        return Manifest()
    except ValidationError:
        raise Refused(f"{folder / MANIFEST} is damaged. Delete it: no file that differs is then overwritten.") from None


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
