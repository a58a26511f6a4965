from django.urls import path

from notes.writing.cells import views

app_name = "cells"

# frontend/cells knows these by their addresses.
urlpatterns = [
    path("cells/sandbox/", views.sandbox, name="sandbox"),
    path("cells/chart/", views.chart, name="chart"),
    path("scopes/<uuid:scope_id>/cells/<str:slot>/", views.save, name="save"),
]
