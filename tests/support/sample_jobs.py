from pathlib import Path

from django.db import OperationalError
from django_tasks import task

from tests.support.processes import wait_until


@task()
def lose_the_database():
    raise OperationalError("database is locked")


@task()
def record(path, word, gate=None):
    """Appends a word to a file and, given a gate, does not return until that file exists."""
    with Path(path).open("a") as file:
        file.write(f"{word}\n")
    if gate:
        wait_until(Path(gate).exists)
