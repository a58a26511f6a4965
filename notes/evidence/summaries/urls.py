from django.urls import path

from notes.evidence.summaries import views

app_name = "summaries"

urlpatterns = [
    path("readings/<uuid:reading_id>/summary/", views.read, name="read"),
    path("readings/<uuid:reading_id>/summary/begin/", views.begin, name="begin"),
    path("readings/<uuid:reading_id>/summary/offer/", views.offer, name="offer"),
    path("readings/<uuid:reading_id>/summary/add/", views.add, name="add"),
    path("readings/<uuid:reading_id>/summary/notation/", views.add_symbol, name="add_symbol"),
    path("readings/<uuid:reading_id>/summary/taken/", views.taken, name="taken"),
    path("readings/<uuid:reading_id>/summary/embeds/", views.embeds, name="embeds"),
    path("readings/<uuid:reading_id>/summary/preview/", views.preview, name="preview"),
    path("readings/<uuid:reading_id>/summary/checks/", views.checks, name="checks"),
    path("readings/<uuid:reading_id>/summary/dismiss/", views.dismiss, name="dismiss"),
    path("readings/<uuid:reading_id>/summary/verdict/", views.verdict, name="verdict"),
    path("readings/<uuid:reading_id>/summary/convert/", views.convert, name="convert"),
    path("readings/<uuid:reading_id>/summary/use/", views.use, name="use"),
    path("readings/<uuid:reading_id>/summary/finish/", views.finish, name="finish"),
    path("readings/<uuid:reading_id>/summary/reopen/", views.reopen, name="reopen"),
    path("libraries/<uuid:library_id>/summary-template/", views.template, name="template"),
]
