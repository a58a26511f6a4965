from django.urls import path

from notes.exchange.exports import views

app_name = "exports"

urlpatterns = [
    path("export/", views.choose, name="choose"),
    path("export/ticked/", views.ticked, name="ticked"),
    path("export/lost-files/", views.lost_files, name="lost_files"),
    path("export/markdown.zip", views.markdown, name="markdown"),
    path("export/papers.bib", views.bibtex, name="bibtex"),
    path("export/data.json", views.json, name="json"),
    path("scopes/<uuid:scope_id>/export/", views.choose_for, name="choose_for"),
    path("scopes/<uuid:scope_id>/export/page.html", views.page, name="page"),
    path("scopes/<uuid:scope_id>/export/latex.zip", views.latex, name="latex"),
    path("scopes/<uuid:scope_id>/export/pandoc.zip", views.pandoc, name="pandoc"),
    path("readings/<uuid:reading_id>/highlighted.pdf", views.annotated, name="annotated"),
    path("readings/<uuid:reading_id>/plan.ipynb", views.jupyter, name="jupyter"),
    path("readings/<uuid:reading_id>/hyperparameters.yaml", views.hyperparameters, name="hyperparameters"),
]
