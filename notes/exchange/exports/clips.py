"""Where a clip was taken from, for someone who reads an export."""

from dataclasses import dataclass
from urllib.parse import parse_qs, quote
from uuid import UUID

from django.conf import settings
from django.urls import reverse

from readings.papers.models import Paper
from readings.site.inputs import parse_count
from readings.teams.access import Viewer


@dataclass(frozen=True)
class Origin:
    """`paper` is None where the viewer has no such paper, and `address` is empty where no link would work."""

    paper: Paper | None
    page: int | None
    address: str = ""


def origin_of(viewer: Viewer, paper_id: UUID, fragment: str) -> Origin:
    """For the link that the pane puts round a clip: `/papers/ID/read/#page=3&box=…&file=…`."""
    named = {name: values[0] for name, values in parse_qs(fragment).items()}
    page = parse_count(named.get("page")) or None
    if not (paper := Paper.objects.filter(pk=paper_id, library_id__in=viewer.library_ids).first()):
        return Origin(None, page)
    while paper.merged_into:
        paper = paper.merged_into
    files = paper.files.filter(sha256__startswith=named.get("file", "-")[:64].replace("\0", ""))
    if paper.arxiv_id and (version := files.values_list("arxiv_version", flat=True).first()):
        address = f"https://arxiv.org/pdf/{quote(paper.arxiv_id)}v{version}#page={page or 1}"
    elif settings.PUBLIC_URL:
        address = settings.PUBLIC_URL + reverse("desk:read", args=[paper.pk], fragment=quote(fragment, safe="=&,%"))
    elif paper.arxiv_id:
        address = f"https://arxiv.org/abs/{quote(paper.arxiv_id)}"
    else:
        address = f"https://doi.org/{quote(paper.doi)}" if paper.doi else ""
    return Origin(paper, page, address)
