from django.urls import path

from notes.library.graph import survey_views, views

app_name = "graph"

urlpatterns = [
    path("graph/", views.start, name="start"),
    path("graph/map/", views.library_map, name="map"),
    path("graph/papers/<uuid:paper_id>/", views.around_paper, name="paper"),
    path("graph/notes/<uuid:note_id>/", views.around_note, name="note"),
    path("survey/", survey_views.survey_page, name="survey"),
    path("survey/papers/", survey_views.offer, name="offer"),
    path("survey/ticked/", survey_views.from_the_shelf, name="survey_ticked"),
    path("survey/save/", survey_views.save, name="save_survey"),
]
