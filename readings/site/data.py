"""The data folder: where it is, and the secret key that is kept in it."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

DATABASE_FILE = "threepass.sqlite3"
SECRET_KEY_FILE = "secret_key"
SNAPSHOTS_FOLDER = "snapshots"


class DataFolderError(Exception):
    """The data folder cannot be used. The message is a sentence for whoever started the command."""


def chosen_folder() -> Path:
    chosen = os.environ.get("THREEPASS_DATA")
    return Path(chosen).expanduser().resolve() if chosen else platformdirs.user_data_path("threepass", False)


def require_used_folder() -> None:
    """Refuses a folder in which threepass has never run, and creates nothing."""
    folder = chosen_folder()
    try:
        used = any((folder / name).exists() for name in (SECRET_KEY_FILE, DATABASE_FILE, SNAPSHOTS_FOLDER))
    except OSError as error:
        raise _unusable(folder, error) from error
    if not used:
        raise DataFolderError(
            f"There is no threepass data in {folder}; check THREEPASS_DATA."
            " On a new server, `threepass serve` or `threepass createsuperuser` comes first."
        )


def data_dir() -> Path:
    """The data folder, which is created, for its owner only, if it is missing."""
    folder = chosen_folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from error
    return folder


def check_writable(folder: Path) -> None:
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise _unusable(folder, error) from error


def secret_key() -> str:
    """The key that signs sessions and links, generated on first use."""
    path = data_dir() / SECRET_KEY_FILE
    try:
        if not path.exists():
            # The file appears whole and is never replaced, so processes that start together agree on one key.
            with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
                with suppress(FileExistsError):
                    os.link(draft.name, path)
        return path.read_text().strip()
    except OSError as error:
        raise _unusable(path.parent, error) from error


def _unusable(folder: Path, error: OSError) -> DataFolderError:
    reason = "a file has that name" if isinstance(error, FileExistsError) else (error.strerror or str(error)).lower()
    return DataFolderError(f"The data folder {folder} cannot be used ({reason}); set THREEPASS_DATA to another one.")
