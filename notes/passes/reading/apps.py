from django.apps import AppConfig


class ReadingConfig(AppConfig):
    name = "notes.passes.reading"
    label = "passes"  # Users' tables, migration records and backups bear this name.
