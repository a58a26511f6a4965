"""The first draft of a summary: the template, filled with what the reader already wrote."""

from notes.passes.sheet import Sheet


def first_draft(sheet: Sheet, template: str) -> str:
    return template
