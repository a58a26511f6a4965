from importlib.util import find_spec

from django.conf import settings
from django.urls import URLPattern, URLResolver, include, path

from readings.site import views

room_urls = [f"{room}.urls" for room in settings.ROOMS if room != "readings.site"]

handler400 = "readings.site.failures.bad_request"
handler500 = "readings.site.failures.server_error"

urlpatterns: list[URLPattern | URLResolver] = [
    path("health", views.health, name="health"),
    path("accounts/", include("readings.teams.login_urls")),
    *(path("", include(module)) for module in room_urls if find_spec(module)),
]
