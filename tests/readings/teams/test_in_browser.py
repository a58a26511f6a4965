import re

import pytest
import requests
from oidc_provider_mock import app as provider_app
from playwright.sync_api import expect
from werkzeug.serving import make_server

from readings.teams import first_account
from tests.support.browser import overflows_sideways, serious_axe_findings
from tests.support.making import PASSWORD
from tests.support.processes import Server, serving_in_thread


def make_account(page, username):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()
    expect(page.locator(".account-menu summary")).to_contain_text(username)


def invite(page):
    page.locator(".library-menu summary").click()
    page.get_by_role("link", name="People and invitations").click()
    page.get_by_role("button", name="Create invitation").click()
    return page.get_by_label("Invitation link").input_value()


def test_from_the_first_account_through_an_invitation_to_a_removal(site, new_page):
    owner, teammate = new_page(site, viewport={"width": 375, "height": 700}), new_page(site, color_scheme="dark")
    owner.goto(first_account.claim_path())
    assert serious_axe_findings(owner) == []
    make_account(owner, "owner")
    teammate.goto(invite(owner))
    make_account(teammate, "teammate")
    invite(owner)
    owner.get_by_label("Role of teammate", exact=True).select_option("guest")
    owner.get_by_role("button", name="Save the role of teammate").click()
    expect(owner.get_by_text("teammate is now a guest.")).to_be_visible()
    assert (serious_axe_findings(owner), overflows_sideways(owner)) == ([], False)

    owner.once("dialog", lambda dialog: dialog.accept())
    owner.get_by_role("button", name="Remove teammate").click()
    expect(owner.get_by_text("teammate is removed")).to_be_visible()
    assert teammate.goto(owner.url).status == 404
    teammate.goto("/account/")
    assert serious_axe_findings(teammate) == []


@pytest.fixture
def provider():
    with serving_in_thread(make_server("127.0.0.1", 0, provider_app(), threaded=True)) as server:
        url = f"http://127.0.0.1:{server.server_port}"
        people = {
            "staff": {"email": "staff@lab.example.org", "email_verified": True, "name": "Staff Member"},
            "visitor": {"email": "visitor@example.org", "email_verified": True},
            "unverified": {"email": "unverified@lab.example.org", "email_verified": False},
            "twin": {"email": "owner@example.org", "email_verified": True},
        }
        for name, claims in people.items():
            requests.put(f"{url}/users/{name}", json=claims).raise_for_status()
        yield url


def test_single_sign_on_admits_the_named_domain_and_the_invited(tmp_path, provider, new_page):
    settings = {
        "THREEPASS_OIDC_ISSUER": provider,
        "THREEPASS_OIDC_CLIENT_ID": "threepass",
        "THREEPASS_OIDC_CLIENT_SECRET": "secret",
        "THREEPASS_OIDC_DOMAINS": "lab.example.org",
        "THREEPASS_OIDC_NAME": "Lab ID",
    }

    def visit(url="/"):
        page = new_page(server.url)
        page.route(re.compile(r"^https://"), lambda route: route.abort())  # The mock's page links a stylesheet.
        page.goto(url)
        return page

    def sign_on(page, subject, button="Continue with Lab ID"):
        page.get_by_role("button", name=button).click()
        page.get_by_placeholder("sub").fill(subject)
        page.get_by_role("button", name="Authorize").click()
        return page

    def expect_signed_in(page, name):
        expect(page.locator(".account-menu summary")).to_contain_text(name)

    with Server(tmp_path, **settings) as server:
        owner = visit(re.search(r"\S+/welcome/\S+", server.output)[0])
        owner.get_by_label("E-mail").fill("owner@example.org")
        make_account(owner, "owner")

        expect_signed_in(sign_on(visit(), "staff"), "Staff Member")
        for subject, said in [("visitor", "no account here"), ("unverified", "no account here"), ("twin", "already")]:
            expect(sign_on(visit(), subject).locator("#toasts")).to_contain_text(said)

        expect_signed_in(sign_on(visit(invite(owner)), "visitor"), "visitor")
        owner.reload()
        expect(owner.locator("#people")).to_contain_text("@visitor")

        owner.goto("/account/")
        expect(sign_on(owner, "twin", "Connect Lab ID").get_by_text("You can sign in with Lab ID.")).to_be_visible()
        expect_signed_in(sign_on(visit(), "twin"), "owner")
