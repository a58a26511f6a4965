from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class SiteConfig(AppConfig):
    name = "readings.site"

    def ready(self) -> None:
        # A room's hooks.py is where it plugs into the rooms above it: panels, text slots and signals.
        autodiscover_modules("hooks")
