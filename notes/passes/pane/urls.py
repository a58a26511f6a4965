from django.urls import path

from notes.passes.pane import views

app_name = "pane"

urlpatterns = [
    path("readings/<uuid:reading_id>/layout/", views.layout, name="layout"),
    path("readings/<uuid:reading_id>/maths/", views.maths, name="maths"),
    path("papers/<uuid:paper_id>/outline/", views.outline, name="outline"),
    path("papers/<uuid:paper_id>/outline/add/", views.add_heading, name="add_heading"),
    path("readings/<uuid:reading_id>/gallery/", views.gallery, name="gallery"),
    path("papers/<uuid:paper_id>/gallery/add/", views.add_exhibit, name="add_exhibit"),
    path("readings/<uuid:reading_id>/gallery/<uuid:exhibit_id>/pick/", views.pick, name="pick"),
    path("readings/<uuid:reading_id>/gallery/<uuid:exhibit_id>/star/", views.star, name="star"),
    path("scopes/<uuid:scope_id>/clip/", views.clip, name="clip"),
    path("exhibits/<uuid:exhibit_id>/crop/", views.crop, name="crop"),
    path("exhibits/<uuid:exhibit_id>/caption/", views.correct_exhibit, name="correct_exhibit"),
    path("exhibits/<uuid:exhibit_id>/hide/", views.hide_exhibit, name="hide_exhibit"),
]
