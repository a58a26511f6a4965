from readings.teams import invitations

PUBLIC = {
    "account_login",
    "account_logout",
    "account_inactive",
    "account_reset_password",
    "account_reset_password_done",
    "account_reset_password_from_key",
    "teams:first_account",
    "teams:join",
}
OPEN_TO_READERS = {"teams:switch", "teams:leave", "teams:default_sharing"}


def furnish(world):
    invitation = invitations.invite(viewer=world.viewer, library_id=world.paper.library_id, role="guest")
    return {
        "invitation_id": invitation.pk,
        "member_id": world.teammate.pk,
        "invitation_token": "unknown",
        "claim_token": "unknown",
        "uidb36": "1",
        "key": "unknown",
    }
