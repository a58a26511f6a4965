import io
import random
from uuid import uuid4

import pytest
from django.core.files.storage import default_storage
from django.urls import reverse
from PIL import Image

from notes.writing.free_notes.actions import create_note
from notes.writing.texts.models import Attachment
from readings.teams.access import Viewer
from readings.teams.sharing import set_shared
from tests.support.clips import BLUE, GREEN, RED, YELLOW, clip_fields, clipped, corners, post_clip, quartered_pdf
from tests.support.making import make_paper_with_pdf, make_reading, write


@pytest.fixture
def reading(owner):
    return make_reading(owner, make_paper_with_pdf(owner, pdf=quartered_pdf()))


@pytest.fixture
def picture_of(owner, as_owner):
    def clip(pdf, **fields):
        reading = make_reading(owner, make_paper_with_pdf(owner, pdf=pdf))
        assert post_clip(as_owner, reading, clip_fields(reading.paper.file, **fields)).status_code == 204
        return as_owner.get(Attachment.objects.get().get_absolute_url()).getvalue()

    return clip


@pytest.mark.parametrize(
    ("page", "fields", "colours", "size"),
    [
        ({}, {}, [RED, GREEN, BLUE, YELLOW], (960, 1440)),
        ({}, {"box": (9, 0.4, 0.6, -1)}, [GREEN] * 4, (960, 1440)),
        ({}, {"turn": 90}, [BLUE, RED, YELLOW, GREEN], (1440, 960)),
        ({}, {"width": 999_999_999}, [RED, GREEN, BLUE, YELLOW], (2667, 4000)),
        ({"rotation": 90}, {}, [BLUE, RED, YELLOW, GREEN], (960, 640)),
        ({"crop_box": (200, 0, 400, 600)}, {}, [GREEN, GREEN, YELLOW, YELLOW], (960, 2880)),
        ({"rotation": 270, "crop_box": (200, 0, 400, 600)}, {}, [GREEN, YELLOW, GREEN, YELLOW], (960, 320)),
    ],
)
def test_a_clip_shows_its_box_as_the_page_is_displayed(picture_of, page, fields, colours, size):
    picture = picture_of(quartered_pdf(**page), **fields)
    assert (corners(picture), Image.open(io.BytesIO(picture)).size) == (colours, size)


def test_a_scan_is_kept_as_a_jpeg(picture_of):
    Image.frombytes("RGB", (900, 900), random.Random(0).randbytes(3 * 900**2)).save(scan := io.BytesIO(), "PDF")
    picture = Image.open(io.BytesIO(picture_of(scan.getvalue(), box=(0, 0, 1, 1), width=500)))
    assert (picture.format, picture.size) == ("JPEG", (1500, 1500))


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"box": (0.5, 0.1, 0.5, 0.9)}, "covers nothing of page 1"),
        ({"box": (2, 2, 3, 3)}, "covers nothing of page 1"),
        ({"box": (0, 0, float("nan"), 1)}, "did not arrive whole"),
        ({"page": 2}, "The clip of page 2 could not be drawn"),
        ({"selection": '{"quote": "red"}'}, "did not arrive whole"),
        ({"width": "wide"}, "did not arrive whole"),
        ({"turn": 45}, "did not arrive whole"),
        ({"id": "first"}, "which item"),
    ],
)
def test_a_bad_clip_is_refused_with_its_reason(as_owner, reading, fields, reason):
    answer = post_clip(as_owner, reading, clip_fields(reading.paper.file, **fields))
    assert (answer.status_code, reason in answer.text, Attachment.objects.count()) == (422, True, 0)


def test_a_lost_pdf_is_named(as_owner, reading):
    default_storage.delete(reading.paper.file.storage_name)
    assert "missing from the server’s storage" in post_clip(as_owner, reading, clip_fields(reading.paper.file)).text


def test_a_clip_needs_a_text_of_ones_own_and_a_paper_that_one_may_see(viewer, client_of, teammate, stranger, reading):
    fields = clip_fields(reading.paper.file)
    assert post_clip(client_of(teammate), reading, fields).status_code == 404
    set_shared(scope=reading.scope, shared=True, viewer=viewer)
    assert post_clip(client_of(teammate), reading, fields).status_code == 403
    theirs = create_note(viewer=Viewer.of(stranger), title="Theirs")
    assert post_clip(client_of(stranger), theirs, fields).status_code == 404
    assert not Attachment.objects.exists()


def test_a_clip_cannot_take_the_id_of_another_texts_picture(viewer, as_owner, reading):
    post_clip(as_owner, reading, fields := clip_fields(reading.paper.file))
    assert post_clip(as_owner, create_note(viewer=viewer, title="Other"), fields).status_code == 422
    assert Attachment.objects.get().scope == reading.scope


def test_a_clip_is_shown_at_its_width_to_those_who_see_its_text(viewer, as_owner, client_of, teammate, reading):
    html = write(reading.scope, "answer.sentence", clipped(as_owner, reading, reading.paper)).html
    assert all(part in html for part in ('alt="Figure 7"', 'width="320"', "/read/#page=1&amp;box="))
    address = Attachment.objects.get().get_absolute_url()
    assert client_of(teammate).get(address).status_code == 404
    set_shared(scope=reading.scope, shared=True, viewer=viewer)
    assert corners(client_of(teammate).get(address).getvalue()) == [RED, GREEN, BLUE, YELLOW]


def copy(client, scope, original_id):
    return client.post(reverse("texts:attach_copy", args=[scope.pk]), {"original": original_id})


def test_a_pasted_clip_is_copied_once_and_outlasts_its_reading(viewer, as_owner, client_of, teammate, reading):
    post_clip(as_owner, reading, fields := clip_fields(reading.paper.file))
    assert copy(as_owner, reading, fields["id"]).json() == {"address": f"/attachments/{fields['id']}/"}
    note = create_note(viewer=viewer, title="Figures")
    set_shared(scope=note, shared=True, viewer=viewer)
    (address,) = {copy(as_owner, note, fields["id"]).json()["address"] for _ in range(2)}
    reading.scope.delete()
    assert corners(client_of(teammate).get(address).getvalue()) == [RED, GREEN, BLUE, YELLOW]


def test_a_private_picture_is_no_more_copied_than_one_that_is_gone(as_owner, client_of, teammate, reading):
    post_clip(as_owner, reading, fields := clip_fields(reading.paper.file))
    theirs = create_note(viewer=Viewer.of(teammate), title="Theirs")
    private, gone = (copy(client_of(teammate), theirs, each) for each in (fields["id"], uuid4()))
    assert (private.status_code, private.json()) == (422, gone.json())
    assert not theirs.attachments.exists()
