from typing import Any

from django.dispatch import Signal
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

# Derived data is to be made again. Each room rebuilds its own, in the order of the rooms.
rebuild_requested = Signal()

# Sent as a server or a worker starts and then each minute, in a thread for which neither requests nor jobs wait.
minute_passed = Signal()

# The server is about to serve. A receiver may answer with (sentence, path): a page to print and open first.
starting = Signal()


def gather_html(signal: Signal, **subject: Any) -> SafeString:
    """What higher rooms add to a lower room's page, in the order of the rooms."""
    return format_html_join("", "{}", ([html] for _, html in signal.send(None, **subject) if html))
