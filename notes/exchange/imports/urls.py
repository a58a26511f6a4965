from django.urls import path

from notes.exchange.imports import views

app_name = "imports"

urlpatterns = [
    path("import/", views.start, name="start"),
    path("import/<uuid:upload_id>/", views.upload, name="upload"),
    path("import/<uuid:upload_id>/confirm/", views.confirm, name="confirm"),
    path("import/<uuid:upload_id>/report/", views.whole_report, name="report"),
    path("papers/<uuid:paper_id>/copy/", views.copy, name="copy"),
]
