from importlib import import_module

from bs4 import BeautifulSoup
from django.apps import apps

from notes.team.reviews.models import Comment, Thread
from notes.writing.texts.models import Text
from readings.site.signals import starting
from tests.support.making import make_reading, work_off

BODY = "Gates help.[^1] %%Check this%%\n\n[^1]: Rarely"


def test_texts_of_an_earlier_release_get_their_footnotes_unasked(owner, as_owner):
    reading = make_reading(owner, sentence="Old", doubts="Old")
    Text.objects.update(body=BODY)
    comment = Comment.objects.create(thread=Thread.objects.create(scope=reading.scope), author=owner, body=BODY)
    migrations = "notes.{}.migrations.0002_render_footnotes_and_callouts"
    import_module(migrations.format("writing.texts")).mark_as_outdated(apps, None)
    import_module(migrations.format("team.reviews")).render_again(apps, None)
    assert 'class="footnotes"' in as_owner.get(reading.get_absolute_url()).text

    starting.send(None)
    work_off()
    for row in (reading, comment):
        row.refresh_from_db()
    assert set(Text.objects.values_list("rendered", "excerpt")) == {(True, "Gates help. Rarely")}
    assert (reading.sentence, 'class="footnotes"' in comment.html) == ("Gates help. Rarely", True)


def test_an_upgrade_renders_macros_and_prices_again(owner):
    price = "CA$8 each, or 90$ in all"
    reading = make_reading(owner, sentence=r"$\gdef\a{b}$ So $\a$", context=price, clarity="Plain")
    Text.objects.update(html="old")
    comment = Comment.objects.create(thread=Thread.objects.create(scope=reading.scope), author=owner, body=price)
    migrations = "notes.{}_macros_and_labels"
    import_module(migrations.format("writing.texts.migrations.0006")).mark_as_outdated(apps, None)
    import_module(migrations.format("team.reviews.migrations.0003")).render_again(apps, None)

    starting.send(None)
    work_off()
    for row in (reading, comment):
        row.refresh_from_db()
    html = dict(Text.objects.values_list("slot", "html"))
    assert html["answer.context"] == comment.html == f"<p>{price}</p>"
    assert html["answer.sentence"].endswith(">b</span></p>")
    assert (reading.sentence, html["answer.clarity"]) == ("So $b$", "old")


def test_two_texts_of_the_same_words_share_no_id(owner, as_owner):
    page = as_owner.get(make_reading(owner, sentence=BODY, doubts=BODY).desk_url(1)).text
    ids = [each["id"] for each in BeautifulSoup(page, "html.parser").select(".prose [id]")]
    assert len(set(ids)) == len(ids) == 4
