"""The readers of benchmarks.load, for Locust."""

import json
import os
import random
import time
from pathlib import Path

from locust import FastHttpUser, between, task

PLAN = json.loads(Path(os.environ["THREEPASS_LOAD_PLAN"]).read_text())
SEATS = iter(PLAN["readers"])
# How often a reader who saves every two seconds does something else in that time.
SEARCHES, VISITS = 0.1, 0.15


class Reader(FastHttpUser):
    wait_time = between(1.8, 2.15)  # With the time of a request, a save every two seconds.

    def on_start(self) -> None:
        time.sleep(random.uniform(0, 2))  # Locust starts readers in batches, which would then all save at once.
        self.seat = next(SEATS)
        self.body, self.version = self.seat["body"], self.seat["version"]

    @task
    def work(self) -> None:
        headers = self.seat["headers"]
        self.body += f" {random.choice(PLAN['words'])}"
        fields = {"body": self.body, "version": self.version, "attempt": f"load.{self.version}"}
        saved = self.client.post(self.seat["save"], fields, headers=headers, name="Save", allow_redirects=False)
        if saved.status_code == 200:
            self.version = saved.json()["version"]
        if (chance := random.random()) < SEARCHES:
            address = f"/search/?q={random.choice(PLAN['words'])}"
            self.client.get(address, headers=headers | {"HX-Request": "true"}, name="Search")
        elif chance < SEARCHES + VISITS:
            self.client.get(random.choice(self.seat["pages"]), headers=headers, name="Browse")
