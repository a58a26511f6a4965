from django.urls import path

from notes.evidence.crosschecks import views

app_name = "crosschecks"

urlpatterns = [
    path("papers/<uuid:paper_id>/audit/section/", views.paper_section, name="paper_section"),
    path("readings/<uuid:reading_id>/audit/", views.step, name="step"),
    path("readings/<uuid:reading_id>/audit/section/", views.reading_section, name="reading_section"),
    path("readings/<uuid:reading_id>/audit/decide/", views.decide, name="decide"),
    path("readings/<uuid:reading_id>/audit/marks/", views.marks, name="marks"),
]
