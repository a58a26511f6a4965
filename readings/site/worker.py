"""Runs the queued jobs, in a thread of the server or in a process of its own.

A worker holds a lock under its own name for as long as it lives. A running job whose worker's lock is free was cut
off, and goes back into the queue; so a job may start again, and must be written to allow it.
"""

import logging
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any, Self

from django.db import Error, InterfaceError, OperationalError, close_old_connections, connections, transaction
from django.utils import timezone
from django_tasks import DEFAULT_TASK_BACKEND_ALIAS, TaskResultStatus
from django_tasks.base import Task
from django_tasks.signals import task_enqueued
from django_tasks_db.management.commands import db_worker
from django_tasks_db.models import DBTaskResult

from readings.site.failures import StorageAwayError
from readings.site.locks import is_held, named_lock
from readings.site.upkeep import refresh_statistics, tidy

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.5
RESCUE_SECONDS = 10
TIDY_SECONDS = 3600
STATISTICS_SECONDS = 30
MOST_STARTS = 10  # Past this, the job itself is probably what kills its workers.
OUTAGES = {f"{kind.__module__}.{kind.__name__}" for kind in (OperationalError, InterfaceError, StorageAwayError)}


class WorkersKeptDyingError(Exception):
    pass


class Worker:
    """Use it as a context manager, within one thread."""

    def __init__(self) -> None:
        self.name = f"worker-{uuid.uuid4().hex}"
        self._presence = named_lock(self.name)
        self._runner = db_worker.Worker(
            queue_names=["*"],
            excluded_queue_names=[],
            backend_name=DEFAULT_TASK_BACKEND_ALIAS,
            worker_id=self.name,
            interval=0,
            batch=True,
            startup_delay=False,
            max_tasks=None,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._presence.discard()

    def claim(self) -> "DBTaskResult[Any, Any] | None":
        ready = DBTaskResult.objects.ready()
        if not ready.exists():  # An idle worker must not take SQLite's one write lock.
            return None
        self._presence.acquire(wait=True)  # Each time, because a restart of PostgreSQL drops it.
        with transaction.atomic():
            job = ready.get_locked()
            if job:
                job.claim(self.name)
        return job

    def run_next(self) -> bool:
        """Runs one job, if one is due."""
        job = self.claim()
        if job:
            self._runner.run_task(job)
            _repeat_after_an_outage(job)
        return job is not None

    def run(self, *, stop: threading.Event, wake: threading.Event) -> None:
        next_rescue = next_statistics = next_tidy = time.monotonic()
        while not stop.is_set():
            try:
                wake.clear()
                close_old_connections()
                if time.monotonic() >= next_rescue:
                    rescue_abandoned_jobs()
                    next_rescue = time.monotonic() + RESCUE_SECONDS
                if time.monotonic() >= next_statistics:
                    next_statistics = time.monotonic() + STATISTICS_SECONDS
                    refresh_statistics()
                if self.run_next():
                    continue
                if time.monotonic() >= next_tidy:
                    next_tidy = time.monotonic() + TIDY_SECONDS
                    tidy()
                wake.wait(POLL_SECONDS)
            except (Error, OSError) as error:
                logger.warning("Jobs are waiting, because the database cannot be used: %s", error)
                # Looking dead lets a job whose result could not be recorded be taken up again.
                self._presence.release()
                connections.close_all()
                stop.wait(5)


def _repeat_after_an_outage(job: "DBTaskResult[Any, Any]") -> None:
    """A job that failed for want of the database or the storage was not at fault."""
    starts = len(job.worker_ids)
    if job.status == TaskResultStatus.FAILED and job.exception_class_path in OUTAGES and starts < MOST_STARTS:
        later = timezone.now() + timedelta(seconds=5 * 2**starts)
        DBTaskResult.objects.filter(pk=job.pk).update(status=TaskResultStatus.READY, run_after=later, finished_at=None)


def queue_for(job: "Task[[], None]", due: datetime) -> None:
    """Sees to it that a job without arguments runs by that time."""
    queued = DBTaskResult.objects.filter(task_path=job.module_path, status=TaskResultStatus.READY)
    if not (queued.filter(run_after__lte=due).exists() or queued.ready().exists()):
        job.using(run_after=due).enqueue()


def is_pending(job: "Task[..., None]") -> bool:
    """Whether such a job is due or running."""
    jobs = DBTaskResult.objects.filter(task_path=job.module_path)
    return jobs.ready().exists() or jobs.running().exists()


def rescue_abandoned_jobs() -> None:
    for job in DBTaskResult.objects.running():
        worker = job.worker_ids[-1]
        if is_held(worker):
            continue
        # The job may have finished, or been rescued and claimed by another, since it was read.
        still_abandoned = DBTaskResult.objects.running().filter(pk=job.pk, started_at=job.started_at)
        if len(job.worker_ids) < MOST_STARTS:
            still_abandoned.update(status=TaskResultStatus.READY)
        elif still_abandoned.exists():
            job.set_failed(WorkersKeptDyingError(f"{MOST_STARTS} workers died while they ran this job."))
        named_lock(worker).discard()


def run_until_idle() -> None:
    """Runs, in this thread, every job that is due, and those that they queue."""
    rescue_abandoned_jobs()
    with Worker() as worker:
        while worker.run_next():
            pass
    refresh_statistics()


@contextmanager
def working_in_background(threads: int = 1, *, grace_seconds: float = 3) -> Iterator[None]:
    """Runs jobs for the length of the block. One that outlasts the grace is taken up again by the next worker."""
    stop, wake = threading.Event(), threading.Event()

    def on_enqueued(**_: object) -> None:
        transaction.on_commit(wake.set)

    def work() -> None:
        with Worker() as worker:
            worker.run(stop=stop, wake=wake)
        connections.close_all()

    workers = [threading.Thread(target=work, name="worker", daemon=True) for _ in range(threads)]
    task_enqueued.connect(on_enqueued)
    for thread in workers:
        thread.start()
    try:
        yield
    finally:
        task_enqueued.disconnect(on_enqueued)
        stop.set()
        wake.set()
        for thread in workers:
            thread.join(grace_seconds)
