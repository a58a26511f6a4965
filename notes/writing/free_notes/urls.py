from django.urls import path

from notes.writing.free_notes import views

app_name = "free_notes"

urlpatterns = [
    path("notes/", views.notes, name="notes"),
    path("notes/new/", views.new, name="new"),
    path("notes/<uuid:note_id>/preview/", views.preview, name="preview"),
    path("notes/<uuid:note_id>/rename/", views.rename, name="rename"),
    path("notes/<uuid:note_id>/team/", views.give_to_team, name="give_to_team"),
    path("notes/<uuid:note_id>/trash/", views.trash, name="trash"),
    path("notes/<uuid:trashed_note_id>/restore/", views.restore, name="restore"),
]
