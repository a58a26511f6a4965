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
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from tests.support.processes import wait_until
from tests.support.programs import find


def free_ports(count):
    """For servers that cannot be given port 0. They lie below the range from which the system hands ports out, so
    nothing takes one before its server does, and each pytest worker has a stretch of its own."""
    first = 20_000 + 200 * int(os.environ.get("PYTEST_XDIST_WORKER", "gw-1").removeprefix("gw"))
    return list(islice(filter(_is_free, range(first, first + 200)), count))


def _is_free(port):
    with suppress(OSError), socket.socket() as probe:
        probe.bind(("127.0.0.1", port))
        return True
    return False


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
        status = subprocess.call(sys.argv[1:], env=os.environ | {"THREEPASS_DATABASE_URL": f"{server}/postgres"})
    sys.exit(status)
