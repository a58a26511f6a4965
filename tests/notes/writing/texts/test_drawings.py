import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from notes.writing.free_notes.actions import create_note
from notes.writing.texts.attachments import attach_image, check
from readings.site.refusals import Refused
from tests.support.pdfs import paper_pdf

NAMESPACES = (
    'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
    'xmlns:h="http://www.w3.org/1999/xhtml"'
)


def svg(inside="", before=""):
    return f'{before}<svg {NAMESPACES} width="40" height="30">{inside}<text y="20">Müller</text></svg>'.encode()


def test_a_harmless_drawing_keeps_its_bytes():
    content = svg(
        '<style>* { fill: url("#g") }</style><use xlink:href="#m" clip-path="url(#p)"/><!-- $\\alpha$ -->'
        '<image href="data:image/png;base64,AAAA"/><foreignObject><h:div>A label</h:div></foreignObject>',
        before='<?xml version="1.0"?><!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">',
    )
    checked = check(content)
    assert (checked.content, checked.extension, checked.disarmed) == (content, "svg", False)


@pytest.mark.parametrize(
    "content",
    [
        svg("<script>outside()</script>"),
        svg("<h:script>outside()</h:script>"),
        svg('<g onload="outside()"/>'),
        svg('<a xlink:href="javascript:outside()"/>'),
        svg('<a><set attributeName="href" to="javascript:outside()"/></a>'),
        svg('<image href="outside.png"/>'),
        svg('<foreignObject><h:iframe src="/outside"/><h:img src="/outside"/></foreignObject>'),
        svg('<style>@import "outside.css"; g { fill: u<!-- -->rl( "outside" ) }</style>'),
        svg('<g style="fill: url(outside)" filter="URL(outside#f)"/>'),
        svg(before='<?xml-stylesheet href="outside.css"?>'),
        svg("<g/>", before='<!DOCTYPE svg [<!ATTLIST g onload CDATA "outside()">]>'),
    ],
)
def test_what_could_run_or_fetch_is_taken_out_and_the_rest_stays(content):
    checked = check(content)
    assert checked.disarmed
    assert b"outside" not in checked.content
    assert "Müller".encode() in checked.content
    assert check(checked.content).content == checked.content


def test_an_escape_cannot_spell_an_address():
    assert b"\\" not in check(svg('<g style="fill: \\75rl(a)"/><style>@\\69mport "a";</style>')).content


@pytest.mark.parametrize("entity", ['SYSTEM "other.txt"', '"&b;&b;"'])
def test_entities_that_read_files_or_multiply_are_refused(entity):
    with pytest.raises(Refused, match="not a whole"):
        check(svg("&a;", before=f'<!DOCTYPE svg [<!ENTITY b "x"><!ENTITY a {entity}>]>'))


def test_a_pdf_is_linked_to_and_served_as_one(viewer, as_owner):
    attachment = attach_image(scope=create_note(viewer=viewer, title="Note"), content=paper_pdf())
    assert attachment.markdown("Slides") == f"[Slides]({attachment.get_absolute_url()})"
    assert as_owner.get(attachment.get_absolute_url())["Content-Type"] == "application/pdf"


def test_a_drawing_shows_in_a_note_and_on_its_own_runs_nothing_even_if_stored_whole(page, viewer):
    attachment = attach_image(scope=create_note(viewer=viewer, title="Holder"), content=svg())
    note = create_note(viewer=viewer, title="Shown", body=attachment.markdown("A plot"))
    page.goto(note.get_absolute_url())
    page.wait_for_function("() => document.querySelector('.prose img').naturalWidth === 40")

    other = attach_image(scope=note, content=svg("<g/>"))
    armed = "<script>document.documentElement.id = 'ran'</script><image href='/health' width='9' height='9'/>"
    default_storage.save(other.storage_name, ContentFile(svg(armed)))
    answered = []
    alone = page.context.new_page()
    alone.on("response", lambda response: answered.append(response.url))
    alone.goto(other.get_absolute_url())
    assert alone.evaluate("document.documentElement.id") == ""
    assert not [url for url in answered if "health" in url]
