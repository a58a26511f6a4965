from tests.support.processes import Server

# One thread writes without a pause, as an import does. Another counts how many of its turns pass while it waits.
RACE = """
import threading, time
from django.db import transaction
from readings.teams.models import Library

turns, stop = [], threading.Event()

def importing():
    while not stop.is_set():
        with transaction.atomic():
            turns.append(1)
            time.sleep(0.02)

Library.objects.count()
threading.Thread(target=importing).start()
waited = []
try:
    for _ in range(7):
        seen = len(turns)
        while len(turns) == seen:
            time.sleep(0.001)
        before = len(turns)
        with transaction.atomic():
            waited.append(len(turns) - before)
finally:
    stop.set()
print(sorted(waited)[3])
"""


def test_a_waiting_writer_comes_before_one_that_has_just_written(tmp_path):
    assert int(Server(tmp_path).shell(f"exec({RACE!r}, {{}})")) == 0
