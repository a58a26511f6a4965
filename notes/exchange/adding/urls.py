from django.urls import path

from notes.exchange.adding import views

app_name = "adding"

urlpatterns = [
    path("add/", views.add, name="add"),
    path("add/by-hand/", views.by_hand, name="by_hand"),
    path("add/hits/", views.hits, name="hits"),
]
