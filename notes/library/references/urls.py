from django.urls import path

from notes.library.references import references, views

app_name = "references"

urlpatterns = [
    path("papers/<uuid:paper_id>/references/", references.references, name="references"),
    path("papers/<uuid:paper_id>/references/add/", references.add, name="add_reference"),
    path("papers/<uuid:paper_id>/citing/", references.citing, name="citing"),
    path("papers/<uuid:paper_id>/lookup/", views.settle_lookup, name="lookup"),
    path("references/<int:reference_id>/", references.correct, name="correct"),
    path("references/<int:reference_id>/undo-match/", references.undo_match, name="undo_match"),
    path("references/<int:reference_id>/remove/", references.remove, name="remove"),
    path("works/follow/", views.follow_work, name="follow"),
    path("works/tick/", views.tick, name="tick"),
    path("works/dismiss/", views.dismiss, name="dismiss"),
    path("read-next/", views.read_next, name="read_next"),
    path("readings/<uuid:reading_id>/picks/", views.picks, name="picks"),
    path("readings/<uuid:reading_id>/citation/", views.citation, name="citation"),
    path("readings/<uuid:reading_id>/relations/", views.relate, name="relate"),
    path("relations/<uuid:relation_id>/remove/", views.unrelate, name="unrelate"),
]
