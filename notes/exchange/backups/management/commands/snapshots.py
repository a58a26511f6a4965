from typing import Any

from django.core.management import BaseCommand
from django.template.defaultfilters import pluralize

from notes.exchange.backups import snapshots


class Command(BaseCommand):
    help = "List the daily snapshots of the database. `threepass restore --replace FILE` goes back to one."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        found = list(snapshots.newest_first())
        for each in found:
            holds = f"{each.papers:,} paper{pluralize(each.papers)}, {each.characters:,} characters of notes"
            self.stdout.write(f"{each.path}  made at {each.made_at:%H:%M}, with {holds}")
        if found:
            self.stdout.write("To go back to one, stop the server and run `threepass restore --replace FILE`.")
        elif snapshots.are_kept():
            self.stdout.write("There is no snapshot yet. The server makes one on each day that it runs.")
        else:
            self.stdout.write("No snapshots are kept, because the database is PostgreSQL or THREEPASS_SNAPSHOTS is 0.")
