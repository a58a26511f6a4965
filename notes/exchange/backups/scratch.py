"""Folders for work in progress, which do not outlast a process that is killed."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

PREFIX = ".threepass-backup-"


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A private folder in `parent`, which is locked while it is in use."""
    clear_abandoned(parent)
    with tempfile.TemporaryDirectory(dir=parent, prefix=PREFIX) as folder, _lock_of(Path(folder)):
        yield Path(folder)


def clear_abandoned(parent: Path) -> None:
    for folder in parent.glob(f"{PREFIX}*"):
        with suppress(OSError):  # It is in use, or another account's.
            if any(folder.iterdir()):  # An empty one is about to be locked.
                _lock_of(folder).acquire(blocking=False).lock.release()
                shutil.rmtree(folder)


def _lock_of(folder: Path) -> FileLock:
    return FileLock(folder / "in-use")
