from django.urls import path

from notes.passes.highlights import views

app_name = "highlights"

urlpatterns = [
    path("open/", views.open_questions, name="open"),
    path("readings/<uuid:reading_id>/marks/", views.marks, name="marks"),
    path("readings/<uuid:reading_id>/ledger/", views.ledger, name="ledger"),
    path("readings/<uuid:reading_id>/highlights/", views.add, name="add"),
    path("readings/<uuid:reading_id>/highlights/decline/", views.decline, name="decline"),
    path("readings/<uuid:reading_id>/highlights/promote/", views.promote, name="promote"),
    path("readings/<uuid:reading_id>/highlights/take-over/", views.take_over, name="take_over"),
    path("places/<uuid:highlight_id>/", views.place, name="place"),
    path("places/<uuid:highlight_id>/card/", views.card, name="card"),
    path("places/<uuid:highlight_id>/picture.png", views.picture, name="picture"),
    path("places/<uuid:highlight_id>/change/", views.change, name="change"),
]
