from django.urls import path

from notes.team.reviews import thread_views, views

app_name = "reviews"

urlpatterns = [
    path("reviews/", views.overview, name="overview"),
    path("reviews/<uuid:scope_id>/", views.review, name="review"),
    path("reviews/<uuid:scope_id>/ask/", views.ask, name="ask"),
    path("reviews/<uuid:reading_id>/checks/", views.checks, name="checks"),
    path("reviews/<uuid:scope_id>/people/", thread_views.people, name="people"),
    path("reviews/<uuid:scope_id>/threads/", thread_views.start, name="start"),
    path("review-requests/<uuid:review_id>/drop/", views.drop, name="drop"),
    path("threads/<uuid:thread_id>/reply/", thread_views.reply, name="reply"),
    path("threads/<uuid:thread_id>/resolve/", thread_views.resolve, name="resolve"),
    path("comments/<uuid:comment_id>/edit/", thread_views.edit, name="edit"),
    path("comments/<uuid:comment_id>/withdraw/", thread_views.withdraw, name="withdraw"),
]
