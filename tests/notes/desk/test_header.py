from bs4 import BeautifulSoup

from notes.team.inbox.models import Event, Notice


def links(client, within):
    page = BeautifulSoup(client.get("/").text, "html.parser")
    return [" ".join(link.text.split()) for link in page.select(f".site-header {within} a")]


def test_someone_who_reads_alone_has_no_team_but_can_invite_one(as_owner):
    assert links(as_owner, "nav") == ["Graph", "Notes", "Doubts", "Results", "Compare", "Export"]
    assert {"Invite a teammate", "Inbox"} < set(links(as_owner, ".account-menu"))


def test_team_shows_once_someone_has_joined(as_owner, teammate):
    assert links(as_owner, "nav")[-1] == "Team"
    assert "Invite a teammate" not in links(as_owner, ".account-menu")


def test_an_unread_notice_shows_without_a_team(as_owner, owner, stranger, library):
    Notice.objects.create(user=owner, event=Event.objects.create(library=library, actor=stranger))
    assert links(as_owner, "nav")[-1] == "Inbox 1 unread"
