from django.urls import path

from notes.evidence.plans import views

app_name = "plans"

urlpatterns = [
    path("readings/<uuid:reading_id>/hyperparameters/", views.hyperparameters, name="hyperparameters"),
    path("readings/<uuid:reading_id>/hyperparameters/add/", views.add_hyperparameter, name="add_hyperparameter"),
    path("readings/<uuid:reading_id>/hyperparameters/take/", views.take_hyperparameter, name="take_hyperparameter"),
    path("readings/<uuid:reading_id>/components/add/", views.add_component, name="add_component"),
    path("readings/<uuid:reading_id>/reproductions/add/", views.add_reproduction, name="add_reproduction"),
    path("readings/<uuid:reading_id>/experiments/", views.experiments, name="experiments"),
    path("readings/<uuid:reading_id>/groundwork/", views.earlier, name="earlier"),
    path("readings/<uuid:reading_id>/claimed-numbers/", views.claimed_numbers, name="claimed_numbers"),
    path("hyperparameters/<uuid:hyperparameter_id>/", views.change_hyperparameter, name="hyperparameter"),
    path("components/<uuid:component_id>/", views.change_component, name="component"),
    path("reproductions/<uuid:reproduction_id>/", views.change_reproduction, name="reproduction"),
    path("experiments/<uuid:experiment_id>/", views.change_experiment, name="experiment"),
]
