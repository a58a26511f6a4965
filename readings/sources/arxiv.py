"""Details, search, PDFs and LaTeX sources from arXiv."""

import re
import zlib
from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from typing import IO, Any
from xml.etree import ElementTree

import requests

from readings.sources.errors import NotFoundError, TryLaterError
from readings.sources.http import Service
from readings.sources.identifiers import ArxivId, find_arxiv_id, find_doi
from readings.sources.record import Record, one_line
from readings.sources.tar import HEAD_BYTES, is_tar

BATCH_SIZE = 100
MAX_SEARCH_WORDS = 20
ATOM = "{http://www.w3.org/2005/Atom}"
CATEGORY = re.compile(r"[a-z-]+(?:\.[A-Za-z-]+)?")
# The feed has no field for it; authors and administrators say so in the comment or the abstract.
WITHDRAWN = re.compile(
    r"^\W*(?:(?:paper|article|submission|manuscript) )?withdrawn\b"
    r"|\b(?:this|the) (?:paper|article|submission|manuscript|preprint|work|version|draft) "
    r"(?:has been|is being|is|was) (?:temporarily )?withdrawn\b(?! from (?!arxiv))"
    r"|\bwithdrawn by (?:the authors?|arxiv)"
    r"|\bwe (?:are |have )?withdraw(?:ing|n)? (?:this|the|our) (?:paper|manuscript)",
    re.I,
)


def look_up(service: Service, ids: Collection[str]) -> dict[str, Record]:
    """The latest version of each paper, by its ID. Unknown IDs are left out, and now and then so are good ones."""
    wanted = list(ids)
    found = {}
    for start in range(0, len(wanted), BATCH_SIZE):
        batch = wanted[start : start + BATCH_SIZE]
        for record in _query(service, id_list=batch, max_results=len(batch)):
            if record.arxiv_id in batch:
                found[record.arxiv_id] = record
    return found


def search(service: Service, text: str, *, limit: int = 10) -> list[Record]:
    """Papers with this title, or with all of these words. The text is never read as query syntax."""
    words = re.findall(r"[^\W_]+", text.lower())[:MAX_SEARCH_WORDS]
    if not words:
        return []
    query = f'ti:"{" ".join(words)}" OR ({" AND ".join(f"all:{word}" for word in words)})'
    return _query(service, query=query, max_results=limit)


def download_pdf(service: Service, arxiv_id: ArxivId, into: IO[bytes], *, max_megabytes: int) -> None:
    try:
        for chunk in service.stream(f"/pdf/{arxiv_id}", max_megabytes=max_megabytes):
            into.write(chunk)
    except NotFoundError as error:
        raise NotFoundError(f"arXiv has no PDF of {arxiv_id}. Upload one if you have it.") from error
    into.seek(0)
    if b"%PDF-" not in into.read(HEAD_BYTES):
        raise TryLaterError("arXiv sent a web page in place of a PDF.")
    into.seek(0)


def stream_source(service: Service, arxiv_id: ArxivId, *, max_megabytes: int) -> Iterator[bytes]:
    """The submission as arXiv stores it. Its first bytes say what it is, which the headers do not."""
    with closing(service.stream(f"/src/{arxiv_id}", max_megabytes=max_megabytes)) as chunks:
        head = b""
        try:
            while len(head) < HEAD_BYTES and (chunk := next(chunks, b"")):
                head += chunk
            start = head.lstrip().lower()
            if not start or start.startswith((b"<!doctype html", b"<html")):
                raise service.junk()
            if not start.startswith(b"%pdf-"):
                yield head
                yield from chunks
                return
        except NotFoundError as error:
            raise NotFoundError(f"arXiv has no LaTeX source of {arxiv_id}.") from error
    raise NotFoundError("arXiv has no LaTeX source of this paper, which was submitted as a PDF.")


def suffix_of_source(content: IO[bytes]) -> str:
    """A source is a tar or a single file, and either may have been gunzipped on the way."""
    head, packing = content.read(8 * HEAD_BYTES), ""
    with suppress(zlib.error):
        head, packing = zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(head, HEAD_BYTES), ".gz"
    return (".tar" if is_tar(head) else ".tex") + packing


class _CheckedSession(requests.Session):
    """The package has no time-out, and reads junk as "no such paper"; so its requests go through our Service."""

    def __init__(self, service: Service) -> None:
        super().__init__()
        self.service = service

    def get(self, url: str | bytes, *args: Any, **kwargs: Any) -> requests.Response:
        body = self.service.read(str(url))
        try:
            feed = ElementTree.fromstring(body)
        except (ElementTree.ParseError, LookupError, ValueError) as error:
            raise self.service.junk() from error
        if feed.tag != f"{ATOM}feed" or "/api/errors" in feed.findtext(f"{ATOM}entry/{ATOM}id", ""):
            raise self.service.junk()
        response = requests.Response()
        response.status_code, response._content = 200, body
        return response


def _query(service: Service, **search: Any) -> list[Record]:
    import arxiv  # with lxml, which a server that only shows pages need not load

    query = arxiv.Search(**search)
    # Spacing and retries are the caller's: they have to hold across threads, processes and restarts.
    client = arxiv.Client(page_size=query.max_results or BATCH_SIZE, delay_seconds=0, num_retries=0)
    client.query_url_format = "/api/query?{}"
    client._session = _CheckedSession(service)
    records = []
    try:
        for result in client.results(query):
            if (arxiv_id := find_arxiv_id(result.entry_id)) and result.title.strip():
                records.append(_record(arxiv_id, result))
    except arxiv.UnexpectedEmptyPageError:
        pass  # the total counted papers that arXiv does not have
    except ValueError as error:
        raise service.junk() from error
    return records


def _record(arxiv_id: ArxivId, result: Any) -> Record:
    abstract, comment = one_line(result.summary), one_line(result.comment or "")
    categories = dict.fromkeys([result.primary_category, *result.categories])
    return Record(
        title=one_line(result.title),
        authors=tuple(name for author in result.authors if (name := one_line(author.name).strip(":"))),
        year=result.published.year,
        abstract=abstract,
        arxiv_id=arxiv_id.id,
        arxiv_version=arxiv_id.version,
        doi=find_doi(result.doi or ""),
        venue=one_line(result.journal_ref or ""),
        categories=tuple(filter(CATEGORY.fullmatch, categories)),
        comment=comment,
        withdrawn=is_withdrawn(comment, abstract),
    )


def is_withdrawn(comment: str, abstract: str) -> bool:
    return bool(WITHDRAWN.search(comment) or WITHDRAWN.search(abstract[:200]))
