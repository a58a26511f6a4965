from django.urls import path

from notes.team.meetings import views

app_name = "meetings"

urlpatterns = [
    path("papers/<uuid:paper_id>/side-by-side/", views.side_by_side, name="side_by_side"),
    path("papers/<uuid:paper_id>/schedule/", views.schedule, name="schedule"),
    path("meetings/", views.meetings, name="meetings"),
    path("meetings/<uuid:meeting_id>/", views.meeting, name="meeting"),
    path("meetings/<uuid:meeting_id>/change/", views.change, name="change"),
    path("meetings/<uuid:meeting_id>/cancel/", views.cancel, name="cancel"),
    path("meetings/<uuid:meeting_id>/minutes/", views.minutes, name="minutes"),
]
