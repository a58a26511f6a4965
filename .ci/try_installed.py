"""Starts an installed `threepass` outside the checkout, and fetches a page with every file that the browser needs."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import quote
from urllib.request import ProxyHandler, build_opener

STATIC = Path(__file__).resolve().parents[1] / "static"
fetch = build_opener(ProxyHandler({})).open

with tempfile.TemporaryDirectory() as folder:
    environment = {"PATH": os.environ["PATH"], "THREEPASS_DATA": folder, "THREEPASS_OFFLINE": "1"}
    command = [sys.argv[1], "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://[\d.:]+", server.stdout.readline())[0]
            page = fetch(address, timeout=60).read().decode()
            linked = set(re.findall(r'(?:src|href)="(/static/[^"]+)"', page))
            assert any("main.css" in path for path in linked), page
            built = {f"/static/{quote(str(path.relative_to(STATIC)))}" for path in STATIC.rglob("*") if path.is_file()}
            for path in sorted({"/health", *linked, *built}):
                with fetch(address + path, timeout=60) as response:
                    response.read()
        finally:
            server.terminate()
print(f"The installed wheel served its first page and {len(linked | built)} files.")
