"""Delays or fails chosen requests of a page. Use it in place of `page.route` on a page that has already loaded."""

import itertools

import pytest

from tests.support.processes import wait_until


class Network:
    def hold(self, page, pattern):
        """Keeps these requests from the server until the returned function is called, which waits for the first."""
        held, released = [], []
        page.route(pattern, lambda route: route.continue_() if released else held.append(route))

        def first_is_held():
            page.evaluate("1")  # Playwright hears of a request only while it is called.
            return held

        def release():
            wait_until(first_is_held, lambda: f"Nothing asked for {pattern}.")
            released.append(True)
            for route in held:
                route.continue_()

        return release

    def cut(self, page, pattern):
        """Fails these requests until the returned function is called."""
        page.route(pattern, lambda route: route.abort())
        return lambda: page.unroute(pattern)

    def cut_once(self, page, pattern):
        earlier = itertools.count()
        page.route(pattern, lambda route: route.continue_() if next(earlier) else route.abort())


def keep_intercepting(context):
    """Chromium misses requests just after a page's first route is added, and may hang one as its last is removed."""
    context.route("never:", lambda route: route.abort())


@pytest.fixture
def network():
    """The pages of a test that asks for this are intercepted from their start, which turns their HTTP cache off."""
    return Network()
