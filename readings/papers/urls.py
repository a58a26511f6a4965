from django.urls import path

from readings.papers.views import details, files, latex_source

app_name = "papers"

urlpatterns = [
    path("files/<uuid:file_id>.pdf", files.pdf, name="pdf"),
    path("files/<uuid:file_id>/choose/", files.choose, name="choose"),
    path("files/<uuid:file_id>/source/", latex_source.line, name="source"),
    path("files/<uuid:file_id>/source/download/", latex_source.download, name="download_source"),
    path("files/<uuid:file_id>/source/upload/", latex_source.upload, name="upload_source"),
    path("files/<uuid:file_id>/source/remove/", latex_source.remove, name="remove_source"),
    path("files/<uuid:file_id>/source/fetch/", latex_source.fetch, name="fetch_source"),
    path("exhibits/<uuid:exhibit_id>.png", files.exhibit_image, name="exhibit_image"),
    path("papers/<uuid:paper_id>/versions/", files.versions, name="versions"),
    path("papers/<uuid:paper_id>/versions/upload/", files.upload, name="upload"),
    path("papers/<uuid:paper_id>/versions/answer/", files.answer, name="answer"),
    path("papers/<uuid:paper_id>/versions/check/", files.check_version, name="check_version"),
    path("papers/<uuid:paper_id>/edit/", details.edit, name="edit"),
    path("papers/<uuid:paper_id>/progress/", details.progress, name="progress"),
    path("papers/<uuid:paper_id>/retry/", details.retry, name="retry"),
    path("papers/<uuid:paper_id>/dismiss/", details.dismiss, name="dismiss"),
    path("papers/<uuid:paper_id>/trash/", details.trash, name="trash"),
    path("papers/<uuid:paper_id>/restore/", details.restore, name="restore"),
]
