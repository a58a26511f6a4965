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


def origin_of(viewer: Viewer, paper_id: UUID, fragment: str, site: str) -> Origin:
    """For the link that the pane puts round a clip: `/papers/ID/read/#page=3&box=…&file=…`.

    arXiv's copy comes first, since anyone can open it. `site` is this server as the browser named it, if one asked.
    """
    named = {name: values[0] for name, values in parse_qs(fragment).items()}
    page = parse_count(named.get("page")) or None
    if not (paper := Paper.objects.filter(pk=paper_id, library_id__in=viewer.library_ids).first()):
        return Origin(None, page)
    while paper.merged_into:
        paper = paper.merged_into
    versions = dict(paper.files.values_list("sha256", "arxiv_version"))
    version = next((versions[digest] for digest in versions if digest.startswith(named.get("file", "-"))), None)
    if paper.arxiv_id and version:
        return Origin(paper, page, f"https://arxiv.org/pdf/{quote(paper.arxiv_id)}v{version}#page={page or 1}")
    if server := settings.PUBLIC_URL or site:
        path = reverse("desk:read", args=[paper.pk], fragment=quote(fragment, safe="=&,%+"))
        return Origin(paper, page, server + path)
    return Origin(paper, page, f"https://doi.org/{quote(paper.doi)}" if paper.doi else "")
