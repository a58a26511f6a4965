from django.urls import path

from notes.imports import box, views

app_name = "imports"

urlpatterns = [
    path("add/", box.add, name="add"),
    path("add/hits/", box.hits, name="hits"),
    path("import/", views.start, name="start"),
    path("import/<uuid:upload_id>/", views.upload, name="upload"),
    path("import/<uuid:upload_id>/confirm/", views.confirm, name="confirm"),
    path("import/<uuid:upload_id>/report/", views.whole_report, name="report"),
    path("papers/<uuid:paper_id>/copy/", views.copy, name="copy"),
]
