from django.urls import path, register_converter
from django.urls.converters import StringConverter

from notes.writing.texts import saving_views, views
from notes.writing.texts.models import LONGEST_SLOT


class SlotConverter(StringConverter):
    regex = f"[-a-zA-Z0-9_.:]{{1,{LONGEST_SLOT}}}"


register_converter(SlotConverter, "slot")

app_name = "texts"

urlpatterns = [
    path("scopes/<uuid:scope_id>/", views.open_scope, name="open"),
    path("scopes/<uuid:scope_id>/share/", views.share, name="share"),
    path("scopes/<uuid:scope_id>/complete/", saving_views.complete, name="complete"),
    path("scopes/<uuid:scope_id>/attach/", saving_views.attach, name="attach"),
    path("scopes/<uuid:scope_id>/attach/copy/", saving_views.attach_copy, name="attach_copy"),
    path("scopes/<uuid:scope_id>/texts/<slot:slot>/", saving_views.save, name="save"),
    path("scopes/<uuid:scope_id>/texts/<slot:slot>/version/", saving_views.version, name="version"),
    path("scopes/<uuid:scope_id>/texts/<slot:slot>/names/", saving_views.names, name="names"),
    path("scopes/<uuid:scope_id>/texts/<slot:slot>/history/", views.history, name="history"),
    path("scopes/<uuid:scope_id>/texts/<slot:slot>/restore/", views.restore, name="restore"),
    path("attachments/<uuid:attachment_id>/", views.attachment, name="attachment"),
]
