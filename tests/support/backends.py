"""Real PostgreSQL and S3 servers on loopback, each in a temporary folder.

`python -m tests.support.backends COMMAND...` runs a command with THREEPASS_DATABASE_URL set to a new PostgreSQL.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import uuid
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

import boto3
import psycopg
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from filelock import FileLock, Timeout

from tests.support.processes import wait_until
from tests.support.programs import find

_claims = []


def free_ports(count):
    """For servers that cannot be given port 0. They lie below the range from which the system hands ports out, and
    each is claimed by a lock until this process ends, so no other test takes one while its server is down."""
    return list(islice((port for port in range(20_000, 30_000) if _claim(port) and _is_free(port)), count))


def _claim(port):
    lock = FileLock(Path(tempfile.gettempdir(), f"threepass-ports-{os.geteuid()}", str(port)), thread_local=False)
    with suppress(Timeout):
        _claims.append(lock.acquire(blocking=False))
    return lock.is_locked


def _is_free(port):
    with suppress(OSError), socket.socket() as probe:
        probe.bind(("127.0.0.1", port))
        return True
    return False


class PostgreSQL:
    def __init__(self, folder):
        self.folder = folder
        self.user = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
        (self.port,) = free_ports(1)
        self.url = f"postgres://threepass@127.0.0.1:{self.port}"
        if self.user:
            shutil.chown(folder, self.user)
        self._run("initdb", "-U", "threepass", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync")

    def start(self):
        self._run("pg_ctl", "-l", "log", "-w", "-t", "120", "-o", f"-h 127.0.0.1 -p {self.port} -k '' -F", "start")

    def stop(self):
        """Without a checkpoint, as in a crash."""
        self._run("pg_ctl", "-m", "immediate", "stop")

    def sql(self, statement, database="postgres"):
        with psycopg.connect(f"{self.url}/{database}", autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def new_database(self, template="template1"):
        name = f"threepass_{uuid.uuid4().hex}"
        self.sql(f"CREATE DATABASE {name} TEMPLATE {template}")
        return f"{self.url}/{name}"

    def _run(self, program, *arguments):
        command = [find(program), "-D", "data", *arguments]
        done = subprocess.run(command, user=self.user, cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


@contextmanager
def postgresql():
    with tempfile.TemporaryDirectory(prefix="postgresql-") as folder:
        server = PostgreSQL(folder)
        server.start()
        try:
            yield server
        finally:
            with suppress(AssertionError):  # It may have been left stopped.
                server.stop()


@contextmanager
def s3():
    """Gives the settings for an empty bucket on a new SeaweedFS."""
    keys = {"accessKey": "test-key", "secretKey": "test-secret"}
    identity = {"name": "threepass", "credentials": [keys], "actions": ["Admin", "Read", "Write", "List"]}
    listeners = [f"{part}.port{kind}" for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")]
    ports = dict(zip(listeners, free_ports(len(listeners)), strict=True))
    endpoint = f"http://127.0.0.1:{ports['s3.port']}"
    with tempfile.TemporaryDirectory(prefix="seaweedfs-") as folder, Path(folder, "log").open("wb") as log:
        Path(folder, "s3.json").write_text(json.dumps({"identities": [identity]}))
        command = [find("weed"), "server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false"]
        command += ["-master.volumeSizeLimitMB=64", "-volume.max=20", "-volume.minFreeSpace=0", "-master.raftHashicorp"]
        command += [
            "-s3",
            "-s3.port.iceberg=0",
            "-s3.config=s3.json",
            *(f"-{name}={port}" for name, port in ports.items()),
        ]
        os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
        client = boto3.client(
            "s3",
            endpoint_url=endpoint,
            region_name="us-east-1",
            aws_access_key_id=keys["accessKey"],
            aws_secret_access_key=keys["secretKey"],
            config=Config(retries={"max_attempts": 0}, s3={"addressing_style": "path"}),
        )

        def takes_a_file():
            assert server.poll() is None, Path(log.name).read_text()
            with suppress(BotoCoreError, ClientError):
                if not client.list_buckets()["Buckets"]:
                    client.create_bucket(Bucket="papers")
                client.put_object(Bucket="papers", Key="probe", Body=b"probe")
                return client.delete_object(Bucket="papers", Key="probe")

        with subprocess.Popen(command, cwd=folder, stdout=log, stderr=log) as server:
            try:
                wait_until(takes_a_file, Path(log.name).read_text)
                yield {
                    "THREEPASS_S3_ENDPOINT": endpoint,
                    "THREEPASS_S3_BUCKET": "papers",
                    "THREEPASS_S3_ACCESS_KEY": keys["accessKey"],
                    "THREEPASS_S3_SECRET_KEY": keys["secretKey"],
                    "AWS_EC2_METADATA_DISABLED": "true",
                }
            finally:
                server.kill()


if __name__ == "__main__":
    with postgresql() as server:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"THREEPASS_DATABASE_URL": f"{server.url}/postgres"})
    sys.exit(status)
