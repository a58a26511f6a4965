from django.urls import path

from notes.evidence.summaries import views

app_name = "summaries"

urlpatterns = [
    path("readings/<uuid:reading_id>/summary/", views.read, name="read"),
    path("readings/<uuid:reading_id>/summary/begin/", views.begin, name="begin"),
    path("readings/<uuid:reading_id>/summary/checks/", views.checks, name="checks"),
    path("readings/<uuid:reading_id>/summary/dismiss/", views.dismiss, name="dismiss"),
    path("readings/<uuid:reading_id>/summary/verdict/", views.verdict, name="verdict"),
    path("readings/<uuid:reading_id>/summary/convert/", views.convert, name="convert"),
    path("readings/<uuid:reading_id>/summary/use/", views.use, name="use"),
    path("readings/<uuid:reading_id>/summary/finish/", views.finish, name="finish"),
    path("readings/<uuid:reading_id>/summary/reopen/", views.reopen, name="reopen"),
    path("libraries/<uuid:library_id>/summary-template/", views.template, name="template"),
]
