from django.apps import AppConfig


class ReferencesConfig(AppConfig):
    name = "notes.library.references"
    label = "following"  # Users' tables, migration records and backups bear this name.
