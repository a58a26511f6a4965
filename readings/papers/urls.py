from django.urls import path

from readings.papers.views import files

app_name = "papers"

urlpatterns = [
    path("files/<uuid:file_id>.pdf", files.pdf, name="pdf"),
    path("exhibits/<uuid:exhibit_id>.png", files.exhibit_image, name="exhibit_image"),
]
