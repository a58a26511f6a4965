from django import template
from django.template.loader import render_to_string

from notes.exchange.backups import snapshots

register = template.Library()


@register.simple_tag
def last_snapshot() -> str:
    return _about_snapshots("notes/exchange/backups/_last_snapshot.html")


def backups_section() -> str:
    return _about_snapshots("notes/exchange/backups/_backups.html")


def _about_snapshots(template_name: str) -> str:
    if not snapshots.are_kept():
        return ""
    return render_to_string(template_name, {"snapshot": snapshots.latest(), "failed": snapshots.last_failure()})
