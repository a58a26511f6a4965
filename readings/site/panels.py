"""Named places in pages, which later rooms fill without the page's room knowing them."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpRequest
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString, mark_safe

Panel = Callable[..., str | None]
AnyPanel = TypeVar("AnyPanel", bound=Panel)

_places: defaultdict[str, list[tuple[int, Panel]]] = defaultdict(list)


def panel(place: str, order: int = 50) -> Callable[[AnyPanel], AnyPanel]:
    """Register `function(request, **subject)`, which returns HTML for this place, or None to stay out."""

    def register(function: AnyPanel) -> AnyPanel:
        _places[place].append((order, function))
        _places[place].sort(key=lambda entry: entry[0])
        return function

    return register


def render_panels(place: str, request: HttpRequest, **subject: Any) -> SafeString:
    parts = (function(request, **subject) for _, function in _places.get(place, ()))
    return mark_safe("".join(conditional_escape(part) for part in parts if part))
