"""Run inside Pyodide at build time. Compiling modules is most of a start, so the usual ones get their bytecode here."""

import importlib.util
import marshal
import sys
import zipfile
from pathlib import Path

USUAL = ("json", "math", "random", "statistics", "time", "traceback", "numpy", "numpy.fft", "numpy.random")
UNCHECKED_HASH = (1).to_bytes(4, "little")  # PEP 552: valid whatever date the source has


def bytecode(source, path):
    code = marshal.dumps(compile(source, path, "exec", dont_inherit=True))
    return importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + importlib.util.source_hash(source) + code


def repack(archive, root, cached_as, wanted=lambda name: True):
    loaded = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    packed = Path("/tmp/packed.zip")
    with zipfile.ZipFile(archive) as old, zipfile.ZipFile(packed, "w") as new:
        for entry in filter(lambda entry: wanted(entry.filename), old.infolist()):
            content, path = old.read(entry), f"{root}/{entry.filename}"
            new.writestr(entry, content)
            if path in loaded and path.endswith(".py"):
                compiled = zipfile.ZipInfo(cached_as(entry.filename), entry.date_time)
                new.writestr(compiled, bytecode(content, path), zipfile.ZIP_DEFLATED)
    return packed.read_bytes()


def precompile(wheel):
    """The standard library, and NumPy's wheel without what is never run: its tests, type stubs and C sources."""
    for name in USUAL:
        importlib.import_module(name)
    library = next(path for path in sys.path if path.endswith(".zip"))
    packages = next(path for path in sys.path if path.endswith("site-packages"))
    return (
        repack(library, library, lambda name: f"{name}c"),
        repack(
            wheel,
            packages,
            importlib.util.cache_from_source,
            lambda name: "/tests/" not in name and not name.endswith((".pyi", ".pxd", ".h", ".c", ".a")),
        ),
    )
