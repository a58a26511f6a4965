from django.apps import AppConfig


class ChecklistsConfig(AppConfig):
    name = "notes.passes.checklists"
    label = "evidence"  # Users' tables, migration records and backups bear this name.
