from django.apps import AppConfig


class MeetingsConfig(AppConfig):
    name = "notes.team.meetings"
    label = "groups"  # Users' tables, migration records and backups bear this name.
