"""The product as its users run it: real `threepass` processes, each on a data folder of its own.

with Server(tmp_path) as server:
    server.create_account("owner", "a long password")
    page.goto(server.url)
    server.kill()
    server.start()  # on the same port
"""

import atexit
import functools
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import requests

from tests.support.services import NO_SERVICES

ROOT = Path(__file__).resolve().parents[2]
THREEPASS = [sys.executable, "-m", "readings.site.cli"]
PATIENCE = 120


def environment(data, **settings):
    """Ours without the developer's own settings. A setting given as None is left out."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("THREEPASS_", "DJANGO_"))}
    chosen = {"THREEPASS_DATA": data, "THREEPASS_OFFLINE": "1", "PYTHONPATH": ROOT, **NO_SERVICES, **settings}
    return inherited | {name: str(value) for name, value in chosen.items() if value is not None}


def threepass(*arguments, data, check=True, **settings):
    """Runs a command to its end."""
    finished = subprocess.run(
        [*THREEPASS, *map(str, arguments)],
        env=environment(data, **settings),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )
    assert not check or finished.returncode == 0, finished.stdout + finished.stderr
    return finished


@functools.cache
def _migrated_once():
    folder = Path(tempfile.mkdtemp(prefix="threepass-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    threepass("clearsessions", data=folder)
    (folder / "secret_key").unlink()
    return folder


def migrated_folder(path):
    """An empty data folder, copied because that is much quicker than migrating one."""
    return shutil.copytree(_migrated_once(), path, dirs_exist_ok=True)


def wait_until(condition, describe=lambda: ""):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting. {describe()}"
        time.sleep(0.05)
    return result


@contextmanager
def serving_in_thread(server):
    """Runs one of socketserver's servers for the length of the block."""
    thread = threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True)
    thread.start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()
        thread.join()


class Server:
    """`threepass serve` on a free port. Keyword arguments are environment variables."""

    def __init__(self, folder, *arguments, data=None, **settings):
        self.data = data or Path(folder, "data")
        self.log = Path(folder, "server.log")
        self.arguments, self.settings = arguments, settings
        self.port = 0
        self.process = None
        if not self.data.exists():
            migrated_folder(self.data)

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.kill()
            raise

    def __exit__(self, *exception):
        self.kill()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return self.log.read_text(errors="replace")

    def start(self):
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                [*THREEPASS, "serve", "--no-browser", "--port", str(self.port), *self.arguments],
                env=environment(self.data, **self.settings),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self.port = int(wait_until(self._announced, lambda: self.output)[1])
        return self

    def _announced(self):
        assert self.process.poll() is None, f"The server stopped:\n{self.output}"
        return re.search(r"http://127\.0\.0\.1:(\d+)/.*Ctrl\+C", self.output, re.DOTALL)

    def stop(self):
        """Asks it to stop, as systemd would, and gives its exit status."""
        self.process.terminate()
        return self.process.wait(PATIENCE)

    def kill(self):
        """Ends it and its children without warning, as a power cut would."""
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait(PATIENCE)
            self.process = None

    def run(self, *arguments, check=True, **settings):
        """Another command, on the same data folder and settings."""
        return threepass(*arguments, data=self.data, check=check, **self.settings | settings)

    def shell(self, code):
        """Runs Python with Django set up on the server's data, and gives what it printed."""
        return self.run("shell", "--verbosity", "0", "--command", code).stdout.strip()

    def signed_in(self, name, password):
        """A session of `requests` that also sends the CSRF token."""
        visitor = requests.Session()
        visitor.trust_env = False
        login = f"{self.url}/accounts/login/"
        form = {"login": name, "password": password, "csrfmiddlewaretoken": visitor.get(login).cookies["csrftoken"]}
        assert visitor.post(login, form, allow_redirects=False).status_code == 302
        visitor.headers["X-CSRFToken"] = visitor.cookies["csrftoken"]
        return visitor

    def create_account(self, name, password):
        arguments = ["--no-input", "--username", name, "--email", f"{name}@example.org"]
        self.run("createsuperuser", *arguments, DJANGO_SUPERUSER_PASSWORD=password)
