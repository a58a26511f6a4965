#!/usr/bin/env python3
"""Runs threepass from a checkout, with nothing installed but Python.

    python3 run.py               serve, and open the browser
    python3 run.py ARGS          threepass ARGS
    python3 run.py test [ARGS]   pytest ARGS
    python3 run.py lock [ARGS]   remake requirements/ from pyproject.toml; ARGS go to `uv pip compile`

What it installs goes into .venv, and is installed again only when the files that it came from change.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
LOG = VENV / "install.log"
UV = [PYTHON, "-m", "uv"]


def main(arguments):
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            "threepass needs Python {}.{} or newer, and this is {}.".format(*OLDEST_PYTHON, sys.version.split()[0])
        )
    command, *rest = arguments or ["serve"]
    if command.startswith("-") and command not in ("-h", "--help", "--version"):
        command, rest = "serve", arguments
    try:
        make_environment()
        if command == "lock":
            return lock(rest)
        install(for_tests=command == "test")
    except OSError as error:
        sys.exit(f"threepass could not be installed in {VENV}: {error.strerror or error}.")
    if command == "test":
        os.chdir(ROOT)
        return become([PYTHON, "-m", "pytest", *rest])
    # -P keeps a folder named "notes" in the working directory from standing in for ours.
    return become([PYTHON, "-P", "-m", "readings.site.cli", command, *rest])


def make_environment():
    installer = ROOT / "requirements/installer.txt"
    if not PYTHON.exists() or not is_current("environment", []):
        VENV.mkdir(exist_ok=True)
        announce("Making a Python environment")
        made = subprocess.run([sys.executable, "-m", "venv", "--clear", VENV], capture_output=True)
        if made.returncode:
            sys.exit(f"Python could not make an environment in {VENV}; on Debian and Ubuntu, install python3-venv.")
        stamp("environment", [])
    step(
        "installer", [installer], "Installing uv", [PYTHON, "-m", "pip", "install", "--require-hashes", "-r", installer]
    )


def install(for_tests):
    uv_install = [*UV, "pip", "install", "--python", PYTHON, "--compile-bytecode"]
    locks = {"run": "the dependencies", "dev": "the test tools"} if for_tests else {"run": "the dependencies"}
    for name, what in locks.items():
        locked = ROOT / "requirements" / f"{name}.txt"
        step(name, [locked], f"Installing {what}", [*uv_install, "--require-hashes", "-r", locked])
    sources = [ROOT / name for name in ("pyproject.toml", "hatch_build.py", "package.json", "package-lock.json")]
    sources += sorted(path for path in (ROOT / "frontend").rglob("*") if path.is_file() and path.suffix != ".pyc")
    if not (ROOT / "static/built/main.js").exists():
        stamp_file("project").unlink(missing_ok=True)
    editable = [*uv_install, "--no-deps", "--reinstall-package", "threepass", "--editable", ROOT]
    compile_ours = [PYTHON, "-m", "compileall", "-q", "readings", "notes"]
    step("project", sources, "Building the browser's files", editable, compile_ours)
    if for_tests:
        install_browser_tools()


def install_browser_tools():
    packages = ROOT / "node_modules"
    if packages.is_symlink():  # npm would replace the link to a folder that other checkouts share.
        return
    if not (packages / "typescript").exists():  # The build's `npm ci` removes the tools.
        stamp_file("browser-tools").unlink(missing_ok=True)
    # Unlike `npm ci`, this adds to what the build installed and cached.
    npm_install = [SCRIPTS / "npm", "install", "--no-save", "--include=dev"]
    step("browser-tools", [ROOT / "package-lock.json"], "Installing the checks for TypeScript", npm_install)


def lock(options):
    compile_lock = [
        *UV,
        "pip",
        "compile",
        "--quiet",
        "--universal",
        "--generate-hashes",
        "--no-header",
        "--no-annotate",
    ]
    compile_lock += ["--python-version", "{}.{}".format(*OLDEST_PYTHON), *options]
    inputs = {
        "installer": ["--group", "installer"],
        "run": ["pyproject.toml"],
        "dev": ["--group", "dev", "--constraints", "requirements/run.txt"],
    }
    for name, given in inputs.items():
        run_logged(f"Locking {name}.txt", [*compile_lock, *given, "--output-file", f"requirements/{name}.txt"])


def step(name, sources, doing, *commands):
    if not is_current(name, sources):
        run_logged(doing, *commands)
        stamp(name, sources)


def run_logged(doing, *commands):
    announce(doing)
    # uv reads none of pip's settings, so it is given the index and the certificates that pip would use.
    environment = {"UV_SYSTEM_CERTS": "1", **os.environ}
    index = os.environ.get("PIP_INDEX_URL") or pip_setting("global.index-url")
    if index:
        environment.setdefault("UV_DEFAULT_INDEX", index)
    with LOG.open("w") as log:
        for command in commands:
            if subprocess.run(command, cwd=ROOT, env=environment, stdout=log, stderr=log).returncode:
                sys.exit(f"{doing} failed, perhaps for want of a network; the details are in {LOG}.")


def pip_setting(name):
    return subprocess.run([PYTHON, "-m", "pip", "config", "get", name], capture_output=True, text=True).stdout.strip()


def announce(doing):
    print(f"{doing}...", file=sys.stderr, flush=True)


def fingerprint(sources):
    digest = hashlib.sha256(os.fsencode(ROOT))  # An environment does not survive being moved.
    for path in sources:
        digest.update(os.fsencode(path) + b"\0" + path.read_bytes())
    return digest.hexdigest()


def stamp_file(name):
    return VENV / f"{name}.stamp"


def is_current(name, sources):
    return stamp_file(name).exists() and stamp_file(name).read_text() == fingerprint(sources)


def stamp(name, sources):
    stamp_file(name).write_text(fingerprint(sources))


def become(command):
    os.environ["PATH"] = os.pathsep.join([str(SCRIPTS), os.environ.get("PATH", os.defpath)])
    if os.name == "nt":  # There, exec returns to the shell at once and leaves the program running behind it.
        return subprocess.call(command)
    return os.execv(command[0], command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
