from django.urls import path

from notes.workflows import views

app_name = "workflows"

urlpatterns = [
    path("examples/", views.examples, name="examples"),
    path("examples/worked/", views.worked_example, name="worked_example"),
    path("examples/practice/", views.practice, name="practice"),
    path("readings/<uuid:reading_id>/remove-example/", views.remove_worked_example, name="remove_example"),
    path("duplicates/", views.likely_duplicates, name="duplicates"),
    path("papers/<uuid:paper_id>/merge/", views.merge, name="merge"),
    path("papers/<uuid:paper_id>/merges/<uuid:merge_id>/undo/", views.undo, name="undo_merge"),
    path("papers/<uuid:paper_id>/keep-apart/", views.keep_apart, name="keep_apart"),
]
