import errno
import gc
import logging
import os
import signal
import socket
import sys
import threading
import webbrowser
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.core.servers.basehttp import get_internal_wsgi_application
from waitress.server import create_server

from readings.site.signals import starting
from readings.site.upkeep import start_the_clock
from readings.site.worker import working_in_background

EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class Command(BaseCommand):
    help = "Serve threepass, and run its jobs."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
        parser.add_argument("--port", type=port_number, default=8000, help="0 takes a free one (default: %(default)s)")
        parser.add_argument("--no-browser", action="store_true", help="do not open the browser")
        parser.add_argument("--no-worker", action="store_true", help="leave the jobs to `threepass worker`")

    def handle(self, *, host: str, port: int, no_browser: bool, no_worker: bool, **options: Any) -> None:
        listener = listen(host, port)
        if not settings.PUBLIC_URL and not ip_address(listener.getsockname()[0]).is_loopback:
            settings.ALLOWED_HOSTS = ["*"]  # Opened to the network, where it may go by any name.
        server = create_server(
            get_internal_wsgi_application(),
            sockets=[listener],
            threads=8,
            ident="threepass",
            connection_limit=500,
            **proxy_options(),
        )
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # It warns whenever a request has to wait at all.
        local = local_url(host, listener.getsockname()[1])
        address = first_page = settings.PUBLIC_URL or local
        self.stdout.write(f"threepass is at {local}/, with its data in {settings.DATA_DIR}.")
        answers: list[Any] = [answer for _, answer in starting.send(None)]
        for sentence, path in filter(None, answers):
            first_page = address + path
            self.stdout.write(f"{sentence}\n\n    {first_page}\n\n")
        gc.freeze()  # Else each full collection would walk all of Django again.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        start_the_clock()
        with working_in_background(0 if no_worker else 1), suppress(KeyboardInterrupt):
            self.stdout.write("Ctrl+C stops it.")
            self.stdout.flush()
            if not no_browser:
                threading.Thread(target=open_browser, args=[first_page], daemon=True).start()
            server.run()


def proxy_options() -> dict[str, Any]:
    if not settings.TRUSTED_PROXY:
        return {}
    return {"trusted_proxy": settings.TRUSTED_PROXY, "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}


def open_browser(url: str) -> None:
    # With no display, Python would start a text browser in the terminal that shows the link.
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys():
        webbrowser.open(url)


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = f"Port {port} is in use, perhaps by another threepass; stop that, or choose another with --port."
        elif error.errno == errno.EACCES:
            problem = f"This account may not listen on port {port}; choose one above 1023 with --port."
        else:
            problem = f"{host} is not an address of this machine; choose another with --host."
        raise CommandError(problem) from error


def local_url(host: str, port: int) -> str:
    host = EVERY_ADDRESS.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
