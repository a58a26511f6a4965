"""Which library a request stands in."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeVar
from uuid import UUID

from django.utils.http import url_has_allowed_host_and_scheme

from readings.teams import addresses, homes
from readings.teams.access import ReaderRequest, Viewer, memberships_of

View = TypeVar("View")


class LibraryProblem(Enum):
    """Why the viewer's library is no more than a place to show a page in."""

    NAMES_NONE = auto()
    NOT_A_MEMBER = auto()


@dataclass(frozen=True)
class Standing:
    viewer: Viewer
    problem: LibraryProblem | None = None


def needs_no_library(view: View) -> View:
    """For a view of the account, which does the same whatever library the request names."""
    view.needs_no_library = True  # type: ignore[attr-defined]
    return view


def standing_of(request: ReaderRequest, parameters: dict[str, object]) -> Standing:
    """In the library of the route's object; else in the one that the request names; else in that of its query's."""
    named = _named(request)
    home = homes.home_of(parameters if parameters or named else homes.objects_in(request.GET))
    memberships = memberships_of(request.user, home)
    viewer = Viewer.among(request.user, memberships)
    matching = [pk for pk in memberships if named in (str(pk), addresses.key_of(pk))]
    problem = LibraryProblem.NOT_A_MEMBER if named and not matching else None
    home_id: UUID | None = getattr(viewer.membership, "home_id", None)
    if library_id := home_id if home_id in memberships else next(iter(matching), None):
        return Standing(viewer.within(library_id), problem)
    if problem or len(memberships) == 1:
        return Standing(viewer, problem)
    if not parameters and _continues_a_visit(request):
        # Its page had bare addresses, so it dates from when the account had only its first library.
        viewer = viewer.within(viewer.library_ids[0])
    return Standing(viewer, LibraryProblem.NAMES_NONE)


def opens_a_page(request: ReaderRequest) -> bool:
    """Whether a browser is going to this address; scripts, htmx and fetch() accept anything."""
    return request.method == "GET" and "text/html" in request.headers.get("Accept", "")


def _named(request: ReaderRequest) -> str:
    return request.library_key or request.POST.get(addresses.FIELD) or request.headers.get(addresses.HEADER, "")


def _continues_a_visit(request: ReaderRequest) -> bool:
    follows_a_link = url_has_allowed_host_and_scheme(request.headers.get("Referer"), request.get_host())
    reloads = "Cache-Control" in request.headers
    return opens_a_page(request) and (follows_a_link or reloads)
