from django.urls import path

from notes.library.scores import views

app_name = "scores"

urlpatterns = [
    path("results/", views.index, name="index"),
    path("results/across/", views.board, name="board"),
    path("results/across/answer/", views.answer, name="answer"),
]
