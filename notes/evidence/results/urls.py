from django.urls import path

from notes.evidence.results import views

app_name = "results"

urlpatterns = [
    path("readings/<uuid:reading_id>/results/", views.create, name="create"),
    path("results/<uuid:table_id>/", views.table_page, name="table"),
    path("results/<uuid:table_id>/edit/", views.edit, name="edit"),
    path("results/<uuid:table_id>/reshape/", views.reshape, name="reshape"),
    path("results/<uuid:table_id>/weighed/", views.weighed, name="weighed"),
    path("results/<uuid:table_id>/history/", views.history, name="history"),
    path("results/<uuid:table_id>/plot/", views.plot, name="plot"),
    path("results/<uuid:table_id>/download/", views.download, name="download"),
    path("results/<uuid:table_id>/trash/", views.trash, name="trash"),
    path("results/<uuid:table_id>/restore/", views.restore, name="restore"),
]
