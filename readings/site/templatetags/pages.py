import json
from functools import cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from readings.sources.people import byline

register = template.Library()


@register.simple_tag
@cache
def asset(name: str) -> str:
    """A static file's address, which changes with each build so that no browser keeps a stale copy."""
    found = finders.find(name)
    return f"{static(name)}?v={int(Path(found).stat().st_mtime)}" if found else static(name)


@register.simple_tag
@cache
def fixed_url(name: str) -> str:
    """For a route with no parameters that is on every page, where `url` would work it out each time."""
    return reverse(name)


@register.filter
def as_json(value: object) -> str:
    """For an attribute. htmx drops the script element that json_script makes."""
    return json.dumps(value, separators=(",", ":"))


register.filter(byline)


@register.filter
def dots(passes_done: int | None) -> SafeString:
    done = passes_done or 0
    return format_html(
        '<span class="dots dots-{0}" role="img" aria-label="{0} of 3 passes done"><i></i><i></i><i></i></span>', done
    )
