from importlib import import_module

import pytest
from django.apps import apps
from playwright.sync_api import expect

from notes.writing.free_notes.actions import create_note, rename_note
from notes.writing.texts.models import Link
from readings.teams.access import Viewer
from tests.notes.writing.texts.test_links import links, shown
from tests.notes.writing.texts.test_links import page as address


@pytest.mark.parametrize("target_first", [True, False])
def test_a_link_leads_to_a_heading_of_a_note_and_follows_a_rename(owner, viewer, target_first):
    made = {}
    bodies = {"Softmax": "## What's *its* limit?", "Source": "[[Softmax#What's its limit]] [[#Top]]"}
    for title in sorted(bodies, reverse=not target_first):
        made[title] = create_note(viewer=viewer, title=title, body=bodies[title])
    rename_note(note=made["Softmax"], title="Argmax")
    assert links(owner, made["Source"]) == [
        (f"{address(made['Softmax'])}#h-whatsitslimit", "Argmax › What&#x27;s its limit"),
        (f"{address(made['Source'])}#h-top", "Top"),
    ]
    assert '<h2 id="h-whatsitslimit">' in shown(owner, made["Softmax"])


def test_a_hash_in_a_title_is_no_heading(owner, viewer):
    source = create_note(viewer=viewer, title="Source", body="[[C#]] [[C# basics]] [[Issue #5]] [[C# basics#Types]]")
    _, *notes = (create_note(viewer=viewer, title=title) for title in ("C", "C#", "C# basics", "Issue #5"))
    assert [url for url, _ in links(owner, source)] == [*map(address, notes), f"{address(notes[1])}#h-types"]


def test_accents_decide_between_two_titles(owner, viewer):
    notes = [create_note(viewer=viewer, title=title) for title in ("Resume", "Résumé")]
    source = create_note(viewer=viewer, title="Source", body="[[resume]] [[résumé]]")
    assert [url for url, _ in links(owner, source)] == [address(note) for note in notes]


def test_a_click_brings_the_heading_into_view(page, viewer):
    filler = "Words.\n\n" * 60
    create_note(viewer=viewer, title="Long", body=f"[[#Größe]]\n\n{filler}## Größe\n\n{filler}## Теория\n\n{filler}")
    page.goto(create_note(viewer=viewer, title="Source", body="[[Long#Теория]]").get_absolute_url())
    page.get_by_role("link", name="Long › Теория").click()
    expect(page.get_by_role("heading", name="Теория")).to_be_in_viewport()
    page.get_by_role("link", name="Größe").click()
    expect(page.get_by_role("heading", name="Größe")).to_be_in_viewport()


def test_stored_links_to_headings_that_led_nowhere_are_aimed_by_the_upgrade(owner, viewer, teammate):
    target = create_note(viewer=viewer, title="Softmax")
    create_note(viewer=Viewer.of(teammate), title="Private")
    source = create_note(viewer=viewer, title="Source", body="[[Softmax#Limits]] [[#Top]] [[Private#A]] [[C#]]")
    Link.objects.update(note=None)
    import_module("notes.writing.texts.migrations.0003_keys_of_links").aim_at_headings(apps, None)
    assert [url for url, _ in links(owner, source)] == [f"{address(target)}#h-limits", f"{address(source)}#h-top"]
    assert Link.objects.filter(note=None).count() == 2
