"""The child process of `render_within_deadline`: a line of JSON in, a line of JSON out."""

import faulthandler
import json
import os
import signal
import sys
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from notes.writing.markup.rendering import render


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, whose end closes the pipe
    render("Load everything before the first deadline starts.")
    with Path(os.devnull).open("w") as nowhere, suppress(BrokenPipeError), open(1, "wb", closefd=False) as answers:
        for request in sys.stdin.buffer:
            source, name, seconds = json.loads(request)
            # This watchdog needs no interpreter lock, so it also ends a process that is stuck in one regex.
            faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
            rendered = render(source, name)
            faulthandler.cancel_dump_traceback_later()
            answers.write(json.dumps(asdict(rendered)).encode() + b"\n")
            answers.flush()


if __name__ == "__main__":
    serve()
