"""A reader at a running server, who types as the editor does and knows which words the server acknowledged."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import Any

import requests

from tests.support.processes import Server

PASSWORD = "three passes a paper"
SECONDS = 60


class Reader:
    def __init__(self, server: Server) -> None:
        self.server = server
        server.create_account("reader", PASSWORD)
        self.browser = server.signed_in("reader", PASSWORD)
        self.browser.headers["X-Requested-With"] = "fetch"
        self._bearer = {"Authorization": f"Bearer {server.run('token').stdout.strip()}"}

    def api(self, path: str, body: object = None) -> Any:
        address = f"{self.server.url}/api/{path}"
        answer = self.browser.request("POST" if body else "GET", address, json=body, headers=self._bearer)
        answer.raise_for_status()
        return answer.json()

    def post(self, path: str, fields: object = None, **more: Any) -> requests.Response:
        return self.browser.post(self.server.url + path, fields, allow_redirects=False, timeout=SECONDS, **more)


class Typist:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.note = reader.api("notes", {"title": "Typed"})["id"]
        self.words: list[str] = []
        self.acknowledged = ""
        self.saves = 0
        self.refusals: list[tuple[int, str]] = []
        self._version, self._numbers = 1, count()
        self._unanswered: dict[str, object] | None = None

    def type(self, padding: str = "") -> bool:
        """Whether the save was acknowledged. A server that is not there raises."""
        # As in the browser, a save that got no answer is sent again first.
        if self._unanswered and not self._send(self._unanswered):
            return False
        number = next(self._numbers)
        self.words = [*self.words[-200:], f"w{number}"]
        body = " ".join(self.words) + padding
        return self._send({"body": body, "version": self._version, "attempt": f"typist.{number}"})

    def _send(self, fields: dict[str, object]) -> bool:
        self._unanswered = fields
        answer = self.reader.post(f"/scopes/{self.note}/texts/note.body/", fields)
        if answer.status_code != 200:
            self.refusals.append((answer.status_code, answer.text[:200]))
            return False
        self._version, self._unanswered = answer.json()["version"], None
        self.acknowledged, self.saves = self.words[-1], self.saves + 1
        return True

    def check(self) -> None:
        """The stored text is the last one acknowledged, or a later one."""
        stored = self.reader.api(f"texts/{self.note}/note.body")["body"].split()
        latest = max((int(word[1:]) for word in stored if word[0] == "w"), default=-1)
        assert latest >= int(self.acknowledged[1:] or -1), f"The acknowledged save {self.acknowledged} is lost."


@contextmanager
def typing(typists: list[Typist]) -> Iterator[None]:
    """Each types without pause for the length of the block, or until the server is gone."""
    stop = threading.Event()

    def keep_typing(typist: Typist) -> None:
        with suppress(requests.RequestException):
            while not stop.wait(0.01):
                typist.type()

    threads = [threading.Thread(target=keep_typing, args=[typist]) for typist in typists]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()
