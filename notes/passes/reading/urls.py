from django.urls import path, register_converter
from django.urls.converters import IntConverter

from notes.passes.reading import decision_views, views


class PassNumber(IntConverter):
    regex = "[123]"


register_converter(PassNumber, "pass")

app_name = "reading"

urlpatterns = [
    path("readings/<uuid:reading_id>/goal/", decision_views.goal, name="goal"),
    path("readings/<uuid:reading_id>/choice/", views.choice, name="choice"),
    path("readings/<uuid:reading_id>/key-exhibit/", views.key_exhibit, name="key_exhibit"),
    path("readings/<uuid:reading_id>/later/", decision_views.later, name="later"),
    path("readings/<uuid:reading_id>/drop/", decision_views.drop, name="drop"),
    path("readings/<uuid:reading_id>/cite/", decision_views.cite, name="cite"),
    path("readings/<uuid:reading_id>/undo/", decision_views.undo, name="undo"),
    path("readings/<uuid:reading_id>/trash/", views.trash, name="trash"),
    path("readings/<uuid:reading_id>/restore/", views.restore, name="restore"),
    path("readings/<uuid:reading_id>/activate/", views.activate, name="activate"),
    path("readings/<uuid:reading_id>/pass/<pass:number>/time/", views.time, name="time"),
    path("readings/<uuid:reading_id>/pass/<pass:number>/decide/", decision_views.decide, name="decide"),
    path("readings/<uuid:reading_id>/pass/<pass:number>/reopen/", decision_views.reopen, name="reopen"),
]
