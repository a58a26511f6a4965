"""kill -9, in the middle of saves and of an import."""

import time
from pathlib import Path
from random import Random

from benchmarks.faults.reader import Reader, Typist, typing
from tests.support.processes import Server, wait_until

ENTRIES = 450
TYPISTS = 3


def killed_again_and_again(folder: Path, kills: int) -> str:
    random, imports = Random(0), 0
    with Server(folder) as server:
        reader = Reader(server)
        typists = [Typist(reader) for _ in range(TYPISTS)]

        def all_are_in() -> bool:
            return bool(reader.api("papers?limit=1")["count"] == imports * ENTRIES)

        for _ in range(kills):
            assert all(typist.type() for typist in typists)  # A server's first save is slow.
            with typing(typists):
                if all_are_in():
                    imports += 1
                    _start_import(reader, imports)
                time.sleep(random.uniform(0.05, 0.8))
                server.kill()
            server.start()
            for typist in typists:
                typist.check()
        wait_until(all_are_in, lambda: server.output)
        assert all(typist.type() and not typist.refusals for typist in typists), [each.refusals for each in typists]
        server.run("doctor")
    saves = sum(typist.saves for typist in typists)
    return (
        f"{kills} kills; none of {saves} acknowledged saves was lost. {imports} imports, "
        "each begun just before a kill, gave every paper once. The database is sound."
    )


def _start_import(reader: Reader, number: int) -> None:
    entries = (f"@misc{{k{number}x{n}, title={{Study {n} of set {number}}}, year=2020}}\n" for n in range(ENTRIES))
    page = reader.post("/import/", files={"file": ("library.bib", "".join(entries))}).headers["Location"]
    wait_until(lambda: "confirm/" in reader.browser.get(reader.server.url + page).text, lambda: reader.server.output)
    reader.post(f"{page}confirm/")
