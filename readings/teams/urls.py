from django.urls import path

from readings.teams.views import account, entrance, libraries

app_name = "teams"

LIBRARY = "libraries/<uuid:library_id>"

urlpatterns = [
    path("welcome/<str:claim_token>/", entrance.claim, name="first_account"),
    path("join/<str:invitation_token>/", entrance.join, name="join"),
    path("account/", account.account, name="account"),
    path("libraries/", libraries.index, name="libraries"),
    path("libraries/new/", libraries.create, name="create"),
    path(f"{LIBRARY}/", libraries.detail, name="library"),
    path(f"{LIBRARY}/switch/", libraries.switch, name="switch"),
    path(f"{LIBRARY}/rename/", libraries.rename, name="rename"),
    path(f"{LIBRARY}/delete/", libraries.delete, name="delete"),
    path(f"{LIBRARY}/leave/", libraries.leave, name="leave"),
    path(f"{LIBRARY}/sharing/", libraries.default_sharing, name="default_sharing"),
    path(f"{LIBRARY}/people/<int:member_id>/role/", libraries.change_role, name="change_role"),
    path(f"{LIBRARY}/people/<int:member_id>/remove/", libraries.remove, name="remove"),
    path(f"{LIBRARY}/invitations/", libraries.invite, name="invite"),
    path(f"{LIBRARY}/invitations/<uuid:invitation_id>/revoke/", libraries.revoke, name="revoke"),
]
