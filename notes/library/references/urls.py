from django.urls import path

from notes.library.references import list_views, views

app_name = "references"

urlpatterns = [
    path("papers/<uuid:paper_id>/references/", list_views.references, name="references"),
    path("papers/<uuid:paper_id>/references/add/", list_views.add, name="add_reference"),
    path("papers/<uuid:paper_id>/citing/", list_views.citing, name="citing"),
    path("papers/<uuid:paper_id>/lookup/", views.settle_lookup, name="lookup"),
    path("references/<int:reference_id>/", list_views.correct, name="correct"),
    path("references/<int:reference_id>/undo-match/", list_views.undo_match, name="undo_match"),
    path("references/<int:reference_id>/remove/", list_views.remove, name="remove"),
    path("works/follow/", views.follow_work, name="follow"),
    path("works/tick/", views.tick, name="tick"),
    path("works/dismiss/", views.dismiss, name="dismiss"),
    path("read-next/", views.read_next, name="read_next"),
    path("readings/<uuid:reading_id>/picks/", views.picks, name="picks"),
    path("readings/<uuid:reading_id>/citation/", views.citation, name="citation"),
    path("readings/<uuid:reading_id>/relations/", views.relate, name="relate"),
    path("relations/<uuid:relation_id>/remove/", views.unrelate, name="unrelate"),
]
