"""The few of allauth's pages that are used, under the names by which it finds them."""

from allauth.account import views
from django.conf import settings
from django.urls import URLPattern, path, re_path, reverse_lazy

from readings.teams.standing import needs_no_library
from readings.teams.views import entrance

urlpatterns: list[URLPattern] = [
    path("login/", entrance.LoginView.as_view(), name="account_login"),
    path("logout/", views.logout, name="account_logout"),
    path("inactive/", views.account_inactive, name="account_inactive"),
    path(
        "password/change/",
        needs_no_library(entrance.PasswordChangeView.as_view(success_url=reverse_lazy("teams:account"))),
        name="account_change_password",
    ),
    path("password/reset/", entrance.PasswordResetView.as_view(), name="account_reset_password"),
    path("password/reset/sent/", views.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^password/reset/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        views.PasswordResetFromKeyView.as_view(success_url="/"),
        name="account_reset_password_from_key",
    ),
]

if settings.OIDC_NAME:
    from readings.teams.views import single_sign_on

    urlpatterns += [
        path("oidc/<str:provider_id>/login/", single_sign_on.login, name="openid_connect_login"),
        path("oidc/<str:provider_id>/login/callback/", single_sign_on.callback, name="openid_connect_callback"),
    ]
