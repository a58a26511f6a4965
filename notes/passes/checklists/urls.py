from django.urls import path

from notes.passes.checklists import views

app_name = "checklists"

urlpatterns = [
    path("readings/<uuid:reading_id>/checklists/", views.checklists, name="checklists"),
    path("readings/<uuid:reading_id>/checklists/pick/", views.pick, name="pick"),
    path("checklists/<uuid:checklist_id>/", views.checklist, name="checklist"),
    path("checklists/<uuid:checklist_id>/rate/", views.rate, name="rate"),
    path("checklists/<uuid:checklist_id>/kind/", views.kind, name="kind"),
    path("checklists/<uuid:checklist_id>/remove/", views.remove, name="remove"),
]
