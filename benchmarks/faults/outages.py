"""What the server depends on fails, and comes back. The reader is told the truth meanwhile, and loses nothing."""

import select
import socket
import socketserver
import subprocess
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.faults.reader import Reader, Typist, typing
from tests.support import backends
from tests.support.pdfs import paper_pdf
from tests.support.processes import Server, migrated_folder, serving_in_thread, wait_until
from tests.support.services import running_services


def disk_fills(folder: Path) -> str:
    (disk := folder / "disk").mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=24m", "tmpfs", disk], check=True)
    try:
        with Server(folder, data=migrated_folder(disk / "data")) as server:
            typist = Typist(reader := Reader(server))
            with suppress(OSError):
                (disk / "ballast").write_bytes(bytes(32 * 2**20))
            wait_until(lambda: not typist.type(" long" * 20_000))
            upload = reader.post("/add/", files={"files": ("paper.pdf", paper_pdf())})
            assert (typist.refusals[-1][0], upload.status_code) == (507, 507), (typist.refusals, upload.text)
            typist.check()
            (disk / "ballast").unlink()
            return _recovered(server, typist)
    finally:
        subprocess.run(["umount", "--lazy", disk], check=True)


def postgresql_restarts(folder: Path, postgresql: backends.PostgreSQL, database: str) -> str:
    with Server(folder, THREEPASS_DATABASE_URL=database) as server:
        typist = Typist(Reader(server))
        with typing([typist]):
            wait_until(lambda: typist.saves > 3)
            postgresql.stop()
            try:
                wait_until(lambda: typist.refusals)
            finally:
                postgresql.start()
        assert {status for status, _ in typist.refusals} == {503}, typist.refusals
        typist.check()
        return _recovered(server, typist)


def storage_goes_away(folder: Path) -> str:
    with backends.s3() as bucket, serving_in_thread(_Relay(urlsplit(bucket["THREEPASS_S3_ENDPOINT"]).port)) as relay:
        bucket["THREEPASS_S3_ENDPOINT"] = f"http://127.0.0.1:{relay.server_address[1]}"
        with Server(folder, **bucket) as server:
            typist = Typist(reader := Reader(server))
            relay.cutting = True
            refused = reader.post("/add/", files={"files": ("paper.pdf", paper_pdf())})
            assert (refused.status_code, reader.api("papers")["count"]) == (503, 0), refused.text
            assert typist.type()
            relay.cutting = False
            reader.post("/add/", files={"files": ("paper.pdf", paper_pdf())})
            wait_until(lambda: reader.api("papers")["items"][0]["state"] == "ready", lambda: server.output)
            server.run("doctor")
    return f"An upload was told “{refused.text}” Texts were saved meanwhile, and the next upload arrived."


def arxiv_misbehaves(folder: Path) -> str:
    told: dict[str | None, None] = {}
    with running_services() as services:
        services.add_arxiv("2101.00001", "A Study of Gates", pdf=paper_pdf())
        services.fail("stall", "html")
        services.fail("cut", "html", at="/pdf")
        urls = {f"THREEPASS_{name}_URL": services.url for name in ("ARXIV", "CROSSREF", "DATACITE", "DOI")}
        with Server(folder, THREEPASS_OFFLINE=None, **urls) as server:
            typist = Typist(reader := Reader(server))
            reader.api("papers", {"items": ["2101.00001"]})

            def has_arrived() -> bool:
                [paper] = reader.api("papers")["items"]
                told[paper["problem"]] = None
                assert typist.type()
                assert paper["state"] != "failed", paper
                return bool(paper["state"] == "ready" and paper["has_pdf"])

            wait_until(has_arrived, lambda: str(told))
    return f"The paper arrived whole, with saves going on. Meanwhile its row said: {' '.join(filter(None, told))}"


def _recovered(server: Server, typist: Typist) -> str:
    """The same process takes the next save, with no conflict."""
    assert typist.type(), typist.refusals[-1]
    typist.check()
    server.run("doctor")
    return f"A save was told “{typist.refusals[-1][1]}” Afterwards the same text was saved, and the database is sound."


class _Relay(socketserver.ThreadingTCPServer):
    """Passes connections on to a port. While `cutting`, it hangs up as soon as a request has begun."""

    daemon_threads = True
    cutting = False

    def __init__(self, port: int | None) -> None:
        super().__init__(("127.0.0.1", 0), socketserver.BaseRequestHandler)
        self.port = port

    def finish_request(self, request: socket.socket, client_address: object) -> None:
        with socket.create_connection(("127.0.0.1", self.port)) as onward, suppress(OSError):
            while True:
                for source in select.select([request, onward], [], [])[0]:
                    if not (data := source.recv(2**16)) or self.cutting:
                        return
                    (onward if source is request else request).sendall(data)
