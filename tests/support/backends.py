"""Real PostgreSQL and S3 servers on loopback, each in a temporary folder.

`python -m tests.support.backends COMMAND...` runs a command with THREEPASS_DATABASE_URL set to a new PostgreSQL.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager

from tests.support.programs import find


def free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


@contextmanager
def postgresql():
    """Gives a server's URL, without a database's name."""
    with tempfile.TemporaryDirectory(prefix="postgresql-") as folder:
        user = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            done = subprocess.run([find(program), *arguments], user=user, cwd=folder, capture_output=True, text=True)
            assert done.returncode == 0, done.stdout + done.stderr

        (port,) = free_ports(1)
        run("initdb", "-D", "data", "-U", "threepass", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync")
        options = f"-h 127.0.0.1 -p {port} -k '' -c fsync=off"
        run("pg_ctl", "-D", "data", "-l", "log", "-w", "-t", "120", "-o", options, "start")
        try:
            yield f"postgres://threepass@127.0.0.1:{port}"
        finally:
            run("pg_ctl", "-D", "data", "-m", "immediate", "stop")


if __name__ == "__main__":
    with postgresql() as server:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"THREEPASS_DATABASE_URL": f"{server}/postgres"})
    sys.exit(status)
