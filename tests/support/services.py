"""A loopback server that plays arXiv, Crossref, DataCite and doi.org from what a test gives it."""

import json
import re
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit
from xml.sax.saxutils import escape

NOT_FOUND = (404, b"Resource not found.")
# Until a test gives a service an address, it has none that could be connected to.
NO_SERVICES = {f"THREEPASS_{name}_URL": "nowhere" for name in ("ARXIV", "CROSSREF", "DATACITE", "DOI")}


def feed(entries):
    return (
        '<?xml version="1.0" encoding="UTF-8"?><feed xmlns="http://www.w3.org/2005/Atom" '
        'xmlns:arxiv="http://arxiv.org/schemas/atom" xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/">'
        f"<opensearch:totalResults>{len(entries)}</opensearch:totalResults>{''.join(entries)}</feed>"
    ).encode()


class Services:
    """`requests` lists the paths asked for. `fail("429", "empty")` spoils the next arXiv queries, one each."""

    def __init__(self):
        self.url = ""
        self.requests, self.arrivals = [], []
        self.entries = {}
        self.bodies = {}
        self.faults = {}
        self.redirects = {}
        # Sent with every answer.
        self.headers = {}
        # Whether answers come in chunks, with no length, as arXiv's sources do.
        self.chunked = False
        self.closing = threading.Event()

    def add_arxiv(self, arxiv_id, title, *, authors=("First Author", "Second Author"), version=1, **more):
        """`more` may give the abstract, comment, doi and journal_ref, and the pdf and source of every version."""
        for folder, body in (("pdf", more.pop("pdf", None)), ("src", more.pop("source", None))):
            for suffix in ["", *(f"v{number}" for number in range(1, version + 1))] if body is not None else ():
                self.bodies[f"/{folder}/{arxiv_id}{suffix}"] = body
        digits = arxiv_id.rpartition("/")[2]
        date = f"{'19' if digits[0] == '9' else '20'}{digits[:2]}-{digits[2:4]}-01T00:00:00Z"
        abstract = more.pop("abstract", f"We study {title}.")
        self.entries[arxiv_id] = (
            f"<entry><id>http://arxiv.org/abs/{arxiv_id}v{version}</id><title>{escape(title)}</title>"
            f"<summary>{escape(abstract)}</summary><published>{date}</published><updated>{date}</updated>"
            '<arxiv:primary_category term="cs.LG"/><category term="stat.ML"/><category term="68T07"/>'
            + "".join(f"<author><name>{escape(name)}</name></author>" for name in authors)
            + "".join(f"<arxiv:{name}>{escape(value)}</arxiv:{name}>" for name, value in more.items())
            + "</entry>"
        )

    def add_crossref(self, doi, title, *, authors=("First Author",), year=2020, **more):
        people = [dict(zip(("given", "family"), name.rsplit(" ", 1), strict=True)) for name in authors]
        work = {"DOI": doi, "type": "journal-article", "title": [title], "author": people}
        self.bodies[f"/works/{doi}"] = json.dumps(
            {"message": work | {"issued": {"date-parts": [[year]]}} | more}
        ).encode()

    def add_datacite(self, doi, title, *, authors=("Author, First",), year=2020, **more):
        work = {"titles": [{"title": title}], "creators": [{"name": name} for name in authors], "publicationYear": year}
        self.bodies[f"/dois/{doi}"] = json.dumps({"data": {"attributes": work | more}}).encode()

    def add_agency(self, doi, body, *, at=None):
        """doi.org sends a request for CSL-JSON on to `at`, which answers with the body, if there is one."""
        self.redirects[f"/doi/{doi}"] = at or f"{self.url}/agency/{doi}"
        if body is not None:
            self.bodies[f"/agency/{doi}"] = body if isinstance(body, bytes) else json.dumps(body).encode()

    def fail(self, *faults, at="/api/query"):
        """A fault is an HTTP status, or empty, html, cut, drop or stall. `at` is how the spoilt paths begin."""
        self.faults.setdefault(at, []).extend(faults)

    def asked(self, start):
        return [path for path in self.requests if path.startswith(start)]

    def reply(self, path, params):
        status, body = self._answer(path, params)
        fault = next((str(faults.pop(0)) for at, faults in self.faults.items() if faults and path.startswith(at)), "")
        if fault == "stall":
            self.closing.wait()
        if fault in ("stall", "drop"):
            return None
        if fault.isdecimal():
            return int(fault), b"Not now."
        spoilt = {"empty": feed([]), "html": b"<html><body>Back soon</body></html>", "cut": body[: len(body) * 3 // 4]}
        return (200, spoilt[fault]) if fault else (status, body)

    def _answer(self, path, params):
        if path == "/api/query":
            if ids := params.get("id_list"):
                hits = [self.entries[one] for one in reversed(ids.split(",")) if one in self.entries]
            else:
                words = re.findall(r"all:(\w+)", params["search_query"])
                hits = [entry for entry in self.entries.values() if all(word in entry.lower() for word in words)]
            return 200, feed(hits[: int(params.get("max_results", 10))])
        if path == "/works":
            works = [json.loads(body)["message"] for key, body in self.bodies.items() if key.startswith("/works/")]
            return 200, json.dumps({"message": {"items": works}}).encode()
        return (200, self.bodies[path]) if path in self.bodies else NOT_FOUND


@contextmanager
def running_services():
    services = Services()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            services.requests.append(unquote(self.path))
            services.arrivals.append(time.time())
            url = urlsplit(self.path)
            if target := services.redirects.get(unquote(url.path)):
                self.send_response(302)
                self.send_header("Location", target if "csl+json" in self.headers["Accept"] else "/landing")
                self.end_headers()
            elif reply := services.reply(unquote(url.path), dict(parse_qsl(url.query))):
                status, body = reply
                self.send_response(status)
                if services.chunked:
                    self.send_header("Transfer-Encoding", "chunked")
                    body = b"%x\r\n%b\r\n0\r\n\r\n" % (len(body), body)
                else:
                    self.send_header("Content-Length", str(len(body)))
                for name, value in (({"Retry-After": "120"} if status == 503 else {}) | services.headers).items():
                    self.send_header(name, value)
                self.end_headers()
                with suppress(ConnectionError):  # a client may hang up on a file that is too large
                    self.wfile.write(body)

        def log_message(self, *args):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    services.url = f"http://127.0.0.1:{server.server_port}"
    thread = threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True)
    thread.start()
    try:
        yield services
    finally:
        services.closing.set()
        server.shutdown()
        server.server_close()
        thread.join()
