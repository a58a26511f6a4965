from django.urls import path

from notes.library.comparison import views

app_name = "comparison"

urlpatterns = [
    path("compare/", views.compare, name="compare"),
    path("compare/ticked/", views.compare_ticked, name="ticked"),
]
