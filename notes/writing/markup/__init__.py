"""Markdown with maths and links in; safe HTML out. Plain Python, with no Django."""

from notes.writing.markup.deadline import render_within_deadline
from notes.writing.markup.limits import MAX_CHARACTERS, MAX_NESTING, TextTooDeep, TextTooLong, check_limits
from notes.writing.markup.placeholders import Placeholder, fill, placeholders
from notes.writing.markup.rendering import Formula, Rendered, WikiLink, render
from notes.writing.markup.scanner import Segment, segments, without_comments

__all__ = [
    "MAX_CHARACTERS",
    "MAX_NESTING",
    "Formula",
    "Placeholder",
    "Rendered",
    "Segment",
    "TextTooDeep",
    "TextTooLong",
    "WikiLink",
    "check_limits",
    "fill",
    "placeholders",
    "render",
    "render_within_deadline",
    "segments",
    "without_comments",
]
