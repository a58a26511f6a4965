from django.urls import path

from notes.library.duplicates import views

app_name = "duplicates"

urlpatterns = [
    path("duplicates/", views.likely_duplicates, name="duplicates"),
    path("papers/<uuid:paper_id>/merge/", views.merge, name="merge"),
    path("papers/<uuid:paper_id>/merges/<uuid:merge_id>/undo/", views.undo, name="undo_merge"),
    path("papers/<uuid:paper_id>/keep-apart/", views.keep_apart, name="keep_apart"),
]
