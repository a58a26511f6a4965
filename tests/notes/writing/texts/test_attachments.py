import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from notes.writing.texts import attachments
from notes.writing.texts.models import Attachment
from readings.teams.sharing import set_shared
from tests.notes.writing.texts.samples import png
from tests.support.making import make_reading, write


@pytest.fixture
def scope(owner):
    return make_reading(owner).scope


def upload(client, scope, content):
    return client.post(reverse("texts:attach", args=[scope.pk]), {"file": SimpleUploadedFile("image.png", content)})


@pytest.mark.parametrize("image_format", ["PNG", "JPEG", "GIF", "WEBP"])
def test_an_image_is_stored_once_and_served_as_what_it_is(as_owner, scope, image_format):
    content = png(image_format=image_format)
    markdown = upload(as_owner, scope, content).json()["markdown"]
    assert upload(as_owner, scope, content).json()["markdown"] == markdown
    url = Attachment.objects.get().get_absolute_url()
    assert f'src="{url}"' in write(scope, "answer.doubts", markdown).html
    response = as_owner.get(url)
    assert (response["Content-Type"], response.getvalue()) == (f"image/{image_format.lower()}", content)


def test_an_image_is_as_private_as_its_text(scope, viewer, client_of, teammate):
    url = attachments.attach_image(scope=scope, content=png()).get_absolute_url()
    assert client_of(teammate).get(url).status_code == 404
    set_shared(scope=scope, shared=True, viewer=viewer)
    assert client_of(teammate).get(url).getvalue() == png()


@pytest.mark.parametrize("content", [b"", b"<html><svg/></html>", png()[:60]], ids=["empty", "page", "cut short"])
def test_what_is_no_whole_image_is_refused(as_owner, scope, content):
    assert "not a whole PNG" in upload(as_owner, scope, content).json()["error"]
    assert not Attachment.objects.exists()


@pytest.mark.parametrize(("limit", "said"), [("MOST_BYTES", "MB"), ("MOST_PIXELS", "million pixels")])
def test_limits_are_named(as_owner, scope, monkeypatch, limit, said):
    monkeypatch.setattr(attachments, limit, 50)
    assert said in upload(as_owner, scope, png()).json()["error"]
