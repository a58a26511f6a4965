from django.apps import AppConfig


class DuplicatesConfig(AppConfig):
    name = "notes.library.duplicates"
    label = "workflows"  # Users' tables, migration records and backups bear this name.
