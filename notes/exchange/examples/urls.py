from django.urls import path

from notes.exchange.examples import views

app_name = "examples"

urlpatterns = [
    path("examples/", views.examples, name="examples"),
    path("examples/worked/", views.worked_example, name="worked_example"),
    path("examples/practice/", views.practice, name="practice"),
    path("readings/<uuid:reading_id>/remove-example/", views.remove_worked_example, name="remove_example"),
]
