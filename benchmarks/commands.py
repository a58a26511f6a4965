"""Times commands and takes their peak memory: python -m benchmarks.commands limits | imports | exports --data FOLDER"""

import argparse
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

from pypdf import PdfWriter

from benchmarks import words
from tests.support.pdfs import paper_pdf
from tests.support.processes import THREEPASS, Server, environment

MEMORY_CAP, SECONDS_CAP = 3 * 2**30, 600

Trial = tuple[str, list[object]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", choices=["limits", "imports", "exports"])
    parser.add_argument("--data", type=Path, help="for exports: a folder that benchmarks.pages has filled")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        server = Server(options.data or scratch)
        if not options.data:
            server.create_account("reader", "three passes a paper")
        print("| Trial | Seconds | Peak, MB | Answer |\n| --- | ---: | ---: | --- |")
        for name, arguments in {"limits": limits, "imports": imports, "exports": exports}[options.trials](
            Path(scratch)
        ):
            print(f"| {name} | {measure(arguments, server.data)} |", flush=True)


def measure(arguments: list[object], data: Path) -> str:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS_CAP, SECONDS_CAP))

    with tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        command = [*THREEPASS, *map(str, arguments)]
        child = subprocess.Popen(
            command, env=environment(data), stdout=subprocess.DEVNULL, stderr=errors, preexec_fn=cap
        )
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        answer = (
            errors.readline().strip().split(": ", 1)[-1][:160] or f"status {child.returncode}" if status else "done"
        )
    return f"{time.perf_counter() - started:.1f} | {usage.ru_maxrss // 1024} | {answer}"


def bibliography(entries: int, random: Random) -> str:
    return "".join(
        f"@article{{key{random.getrandbits(40)},\n  title = {{{words.title(random)}}},\n"
        f'  author = {{{words.person(random)} and H{{\\"o}}lder, Otto and {words.person(random)}}},\n'
        f"  journal = {{Journal of {words.words(random, 2)}}},\n  year = {random.randint(1990, 2026)},\n"
        f"  doi = {{10.1234/{random.getrandbits(40)}}},\n  keywords = {{{random.choice(words.COMMON)}}},\n"
        f"  abstract = {{{words.paragraph(random, 5)}}}\n}}\n"
        for _ in range(entries)
    )


def imports(folder: Path) -> Iterator[Trial]:
    for entries in (1, 1_000, 10_000):
        (path := folder / "library.bib").write_text(bibliography(entries, Random(entries)))
        yield f"Import {entries:,} BibTeX entries", ["add", path]


def exports(folder: Path) -> Iterator[Trial]:
    for kind in ("bibtex", "json", "markdown"):
        yield f"Export as {kind}", ["export", "--user", "reader", "--format", kind, folder / kind]


def limits(folder: Path) -> Iterator[Trial]:
    """Each limit, just within it and just past it."""
    random, path = Random(0), folder / "trial"

    def inspecting(kind: str, content: str | bytes) -> list[object]:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return ["inspect", kind, path]

    def of_pages(count: int) -> bytes:
        path.write_bytes(paper_pdf(body=words.paragraph(random, 30)))
        writer = PdfWriter(clone_from=path)
        while len(writer.pages) < count:
            writer.add_page(writer.pages[0])
        writer.write(path)
        return path.read_bytes()

    def of_megabytes(size: float) -> bytes:
        path.write_bytes(paper_pdf())
        writer = PdfWriter(clone_from=path)
        writer.add_attachment("ballast", bytes(int(size * 2**20)))
        writer.write(path)
        return path.read_bytes()

    def of_source(tex_megabytes: float, ballast_megabytes: int = 0, macros: str = "") -> list[object]:
        part = words.paragraph(random, 6) + r" Let $n$ be the size in \begin{equation} \gate = n + 1 \end{equation}"
        body = part * int(tex_megabytes * 2**20 / len(part))
        with ZipFile(path, "w", ZIP_DEFLATED) as source:
            source.writestr("main.tex", rf"\documentclass{{article}}{macros}\begin{{document}}{body}\end{{document}}")
            source.writestr("ballast", bytes(ballast_megabytes * 2**20))
        (pdf := folder / "trial.pdf").write_bytes(paper_pdf())
        return ["inspect", "source", path, "--pdf", pdf]

    def table(rows: int, columns: int) -> str:
        head = ",".join(["Method", *(f"Score {number}" for number in range(columns))])
        return "\n".join([head, *(",".join([f"Model {row}", *["85.3 ± 0.4"] * columns]) for row in range(rows))])

    prose = "\n\n".join(f"{words.paragraph(random, 4)} With $x_{n}$ and [[a link]]." for n in range(1500))
    entries = bibliography(70_000, random)
    for past in (0, 1):
        yield f"A PDF of {2000 + past:,} pages", inspecting("pdf", of_pages(2000 + past))
        yield f"A PDF of {199 + 2 * past} MB", inspecting("pdf", of_megabytes(199 + 2 * past))
        yield f"A bibliography of {49 + 2 * past} MB", inspecting("bibliography", entries[: (49 + 2 * past) * 2**20])
        yield f"{500 + past} IDs", ["add", " ".join(f"2101.{number:05}" for number in range(1, 501 + past))]
        yield f"A text of {500_000 + past:,} characters", inspecting("note", prose[: 500_000 + past])
        yield f"{100 + past} levels of nesting", inspecting("note", f"{'> ' * (100 + past)}deep")
        yield f"A table of {500 + past} rows by 100 columns", inspecting("table", table(500 + past, 100))
        yield f"A source of {199 + 2 * past} MB unpacked", of_source(0.1, 199 + 2 * past)
        yield f"A source with {19 + 2 * past} MB of TeX", of_source(19 + 2 * past)
    yield "A source whose macro has no end", of_source(0.1, macros=r"\def\gate{\gate\gate}")
    yield "A table of 101 columns", inspecting("table", table(2, 101))


if __name__ == "__main__":
    main()
