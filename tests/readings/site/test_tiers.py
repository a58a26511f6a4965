"""What import-linter cannot see: the templates, and the order of the rooms."""

import re
import tomllib

import pytest
from django.conf import settings
from django.template import TemplateSyntaxError, engines
from django.template.loader import get_template

from tests.support.processes import ROOT

LAYERS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"][0]["layers"]
TIERS = [f"{layer}." for layer in reversed(LAYERS)]
TEMPLATES = {
    path.relative_to(ROOT / "templates").as_posix(): path.read_text() for path in (ROOT / "templates").rglob("*.*")
}


def tier_of(name):
    """Of a module or a template. None for what is Django's or allauth's, and for base.html."""
    return next((number for number, tier in enumerate(TIERS) if f"{name}.".replace("/", ".").startswith(tier)), None)


def used_by(source):
    libraries = engines["django"].engine.libraries
    loaded = [libraries[name] for names in re.findall(r"{% load (.*?) %}", source) for name in names.split()]
    return loaded, re.findall(r'{% (?:include|extends) "(.*?)"', source)


def test_the_rooms_are_listed_from_the_lowest_tier_up():
    tiers = [tier_of(room) for room in settings.ROOMS]
    assert tiers == sorted(tiers)


def test_every_section_that_a_template_names_exists():
    for name, source in TEMPLATES.items():
        get_template(name)
        for included in used_by(source)[1]:
            get_template(included)


@pytest.mark.parametrize("tag", ["summery_section request worksheet", "summary_section request"])
def test_a_section_that_is_misspelt_or_lacks_its_subject_is_an_error(tag):
    with pytest.raises(TemplateSyntaxError):
        engines["django"].from_string(f"{{% load summaries %}}{{% {tag} %}}")


def test_a_template_uses_no_tier_above_its_own():
    upward = [
        (name, used)
        for name, source in TEMPLATES.items()
        for group in used_by(source)
        for used in group
        if tier_of(name) is not None and (tier_of(used) or 0) > tier_of(name)
    ]
    assert upward == []


@pytest.mark.parametrize("mirror", ["templates", "tests"])
def test_templates_and_tests_lie_in_the_folder_of_a_room(mirror):
    patterns = ("readings/*/*.*", "notes/*/*.*", "notes/*/*/*.*")
    folders = {path.parent for pattern in patterns for path in (ROOT / mirror).glob(pattern) if path.suffix != ".pyc"}
    assert [each for each in folders if not (ROOT / each.relative_to(ROOT / mirror) / "__init__.py").exists()] == []
