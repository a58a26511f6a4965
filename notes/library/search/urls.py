from django.urls import path

from notes.library.search import views

app_name = "search"

urlpatterns = [
    path("search/", views.search, name="search"),
    path("search/pdfs/", views.inside_pdfs, name="pdfs"),
]
