"""What the server gives the pane of a paper's maths, and what becomes of the equations that a reader keeps."""

import io
import json
import zipfile
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from notes.exchange.exports.records import library_json
from notes.exchange.exports.selection import Selection
from notes.exchange.imports.files import open_importable
from notes.passes.highlights.models import Highlight
from readings.maths.model import Abbreviation, Equation, Formula, Maths, Symbol, Use
from readings.papers.merging.merge import merge_papers
from readings.papers.models import FileMaths
from readings.pdf.model import Mention
from readings.teams.access import Viewer
from tests.support.making import make_paper, make_paper_with_pdf, make_reading

BOX = (0.2, 0.3, 0.8, 0.34)
TEX = r"\mu = \frac{1}{H} \sum_i a_i"
MENTION = Mention(sentence="By Eq. (3), it is small.", page=1, boxes=(BOX,))
MEAN = Equation("3", 1, BOX, "μ = 1 H ∑ ai", TEX, TEX, (MENTION,))
WIDTH = Symbol("H", "H", "the width", "where H is the width", "where $H$ is the width", 1, (BOX,))
MATHS = Maths(
    equations=(MEAN, Equation("4", 2, BOX, "y = x")),
    formulas=(Formula("H", 1, (BOX,)),),
    symbols=(WIDTH, replace(WIDTH, meaning="the entropy", page=2)),
    uses=(Use("H", 1, BOX),),
    abbreviations=(Abbreviation("GU", "gated unit", "A gated unit (GU) costs $5 or $6.", 1, (BOX,)),),
    lines=(("Error against training steps.", "Error against $t_i$."),),
)


def store(reading, maths):
    FileMaths.objects.update_or_create(file=reading.paper.file, defaults={"found": maths.to_json(), "pending": False})


@pytest.fixture
def reading(owner):
    reading = make_reading(owner, make_paper_with_pdf(owner))
    store(reading, MATHS)
    return reading


def at(route, subject):
    return reverse(route, args=[subject.pk])


def soup(html):
    return BeautifulSoup(html, "html.parser")


def typeset_in(html, within):
    return [math["data-source"] for math in soup(html).select(f"{within} .math")]


def mark(client, reading, kind="quote", **selection):
    place = {"quote": "μ = 1 H", "page": 1, "file": str(reading.paper.file_id), "boxes": [{"page": 1, "box": BOX}]}
    answer = client.post(at("highlights:add", reading), {"kind": kind, "selection": json.dumps(place | selection)})
    assert answer.status_code < 400
    return reading.highlights.latest("created_at")


def star(client, reading, kind="quote", tex=TEX):
    pieces = [{"tex": tex, "displayed": True}] if tex else []
    equation = mark(client, reading, kind, area=True, equation="3", pieces=pieces)
    assert client.post(at("highlights:change", equation), {"starred": "on"}).status_code < 400
    return equation


def exported_markdown(client):
    archive = zipfile.ZipFile(io.BytesIO(client.get(reverse("exports:markdown")).getvalue()))
    return "\n".join(archive.read(name).decode() for name in archive.namelist() if name.endswith(".md"))


def test_the_pane_gets_equations_and_a_glossary_of_guesses(as_owner, reading):
    maths = as_owner.get(at("pane:maths", reading)).json()
    assert [(each["number"], each["tex"]) for each in maths["formulas"]] == [("3", TEX), ("4", ""), ("", "H")]
    assert maths["symbols"] == [{"tex": "H", "uses": [{"page": 1, "box": list(BOX)}]}]
    assert "By Eq. (3), it is small." in maths["lists"]["equations"]
    glossary = soup(maths["lists"]["glossary"])
    assert "guessed" in glossary.select_one(".glossary-note").text
    assert [each["data-meaning"] for each in glossary.select(".definition")] == [
        "the width",
        "the entropy",
        "gated unit",
    ]
    assert "costs $5 or $6." in glossary.text


def test_a_paper_whose_maths_is_unread_has_empty_lists(as_owner, reading):
    FileMaths.objects.update(found={}, pending=True)
    maths = as_owner.get(at("pane:maths", reading)).json()
    assert maths["formulas"] == maths["symbols"] == []
    assert all("being read" in html for html in maths["lists"].values())


@pytest.mark.parametrize(
    "tex", ["x$$ ![](http://example.org/a.png) $$y", r"\text{$$ [[Secret]] $$}", "x\n\n# y `", " "]
)
def test_tex_that_would_leave_its_formula_is_not_offered(as_owner, reading, tex):
    store(reading, Maths(equations=(replace(MEAN, tex=tex),), formulas=(Formula(tex, 1, (BOX,), displayed=True),)))
    assert [each["tex"] for each in as_owner.get(at("pane:maths", reading)).json()["formulas"]] == [""]


def test_a_papers_words_stay_text(as_owner, reading):
    tag = '"><img src=x>'
    symbol = Symbol(tag, tag, tag, tag, f"${tag}$ {tag}", 1, (BOX,))
    lines = (("Error against training steps.", f"${tag}$ {tag}"),)
    store(reading, Maths(equations=(replace(MEAN, number=tag),), symbols=(symbol,), lines=lines))
    lists = as_owner.get(at("pane:maths", reading)).json()["lists"].values()
    captions = [each["caption_html"] for each in as_owner.get(at("pane:layout", reading)).json()["exhibits"]]
    html = "".join([*lists, *captions, as_owner.get(at("pane:gallery", reading)).text])
    assert "<img src=x>" in soup(html).text
    assert not soup(html).select("img[src=x]")


def test_a_caption_has_its_maths_wherever_it_is_shown(as_owner, reading):
    figure = reading.paper.exhibits.get(kind="figure")
    as_owner.post(reverse("pane:star", args=[reading.pk, figure.pk]), {"starred": "on"})
    as_owner.post(reverse("pane:pick", args=[reading.pk, figure.pk]), {"picked": "on"})
    assert typeset_in(as_owner.get(at("pane:gallery", reading)).text, ".gallery-caption") == ["t_i"]
    assert typeset_in(as_owner.get(reading.get_absolute_url()).text, "#key-exhibit") == ["t_i"]
    assert typeset_in(as_owner.get(at("checklists:checklists", reading)).text, ".caption") == ["t_i"]
    assert 'data-source="t_i"' in as_owner.get(at("pane:layout", reading)).json()["exhibits"][0]["caption_html"]
    assert "Error against $t_i$." in exported_markdown(as_owner)


def test_more_maths_costs_no_more_queries_and_stays_out_of_the_desk(as_owner, reading, count_queries):
    urls = [reading.desk_url(2), reading.desk_url(3), reading.get_absolute_url(), at("pane:maths", reading)]
    star(as_owner, reading, "later")
    for url in urls:
        as_owner.get(url)
    few, size = [count_queries(as_owner, url) for url in urls], len(as_owner.get(urls[0]).text)
    symbols = tuple(replace(WIDTH, tex=f"x_{number}") for number in range(40))
    store(reading, replace(MATHS, equations=(MEAN,) * 40, symbols=symbols))
    assert len(as_owner.get(urls[0]).text) == size
    for number in range(5):
        more = mark(as_owner, reading, "later", quote=str(number), area=True, equation=str(number))
        as_owner.post(at("highlights:change", more), {"starred": "on"})
    assert [count_queries(as_owner, url) for url in urls] == few


def test_a_key_equation_shows_in_the_digest_the_plan_the_summary_and_the_export(as_owner, reading):
    equation = star(as_owner, reading)
    assert typeset_in(as_owner.get(reading.get_absolute_url()).text, "#key-equations") == [TEX]
    assert typeset_in(as_owner.get(reading.desk_url(3)).text, "#groundwork-mathematics") == [TEX]
    draft = soup(as_owner.get(at("desk:summary", reading)).text).select_one("#summary-text textarea").text
    idea = draft.partition("core idea")[2].partition("##")[0]
    assert idea.strip() == f"$$\n{TEX}\n$$\n\n(Author et al., their Eq. 3, [p. 1]({equation.get_absolute_url()}))"
    assert f"## Key equations\n\n$$\n{TEX}\n$$\n\nEquation 3 (p. 1)" in exported_markdown(as_owner)

    as_owner.post(at("highlights:change", equation), {"starred": "off"})
    assert "Key equation" not in as_owner.get(reading.get_absolute_url()).text


def test_an_equation_without_tex_is_kept_as_its_picture(as_owner, reading):
    star(as_owner, reading, "later", tex="")
    pictures = soup(as_owner.get(reading.desk_url(3)).text).select(".kept-equation img:not([hidden])")
    assert [picture["alt"] for picture in pictures] == ["Equation 3", "Equation 3"]
    assert as_owner.get(pictures[0]["src"]).getvalue().startswith(b"\x89PNG")


def test_only_an_equation_takes_a_star(as_owner, reading):
    as_owner.post(at("highlights:change", mark(as_owner, reading, "doubt")), {"starred": "on"})
    assert not reading.highlights.get().starred


def test_a_marked_sentence_keeps_its_formulas_and_its_words_stay_words(as_owner, reading):
    pieces = [{"words": "At $5, *all* "}, {"tex": r"x_i \in A"}, {"words": " and "}, {"tex": "a`![](b.png)`"}]
    doubt = mark(as_owner, reading, "doubt", pieces=pieces)
    assert doubt.markdown.startswith(r"At \$5, \*all\* $x_i \in A$ and a\`")
    assert f"> “{doubt.markdown}” (p. 1)" in exported_markdown(as_owner)


def test_a_key_equation_survives_a_merge_and_an_import(as_owner, owner, viewer, stranger, reading, tmp_path):
    star(as_owner, reading, "later")
    kept = merge_papers(kept=make_paper(owner), merged=reading.paper, by=owner)
    assert typeset_in(as_owner.get(kept.get_absolute_url()).text, "#key-equations") == [TEX]
    assert as_owner.get(at("pane:maths", reading)).json()["formulas"][0]["tex"] == TEX

    path = tmp_path / "library.json"
    path.write_bytes(b"".join(library_json(Selection(viewer))))
    assert open_importable(path, path.name).bring_in(Viewer.of(stranger), lambda tally: None).problems == []
    theirs = Highlight.objects.get(reading__reader=stranger)
    assert (theirs.equation, theirs.tex, theirs.starred, theirs.kind) == ("3", TEX, True, "later")


def test_no_two_of_the_panes_standing_keys_are_the_same(as_owner, reading):
    buttons = soup(as_owner.get(reading.desk_url(2)).text).select("#viewer [data-key][data-key-hidden]")
    keys = [button["data-key"] for button in buttons if not button.find_parent(class_="selection-menu")]
    assert "Q" in keys
    assert sorted(keys) == sorted(set(keys))
