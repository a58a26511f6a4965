from django.urls import path

from notes.texts import sharing_views

app_name = "texts"

urlpatterns = [
    path("scopes/<uuid:scope_id>/share/", sharing_views.share, name="share"),
]
