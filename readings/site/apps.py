from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.utils.module_loading import autodiscover_modules

from readings.site import turnstile


class SiteConfig(AppConfig):
    name = "readings.site"

    def ready(self) -> None:
        connection_created.connect(turnstile.install)
        # A room's hooks.py is where lower rooms reach it: through signals, and its kinds of slot and embed.
        autodiscover_modules("hooks")
