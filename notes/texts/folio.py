from functools import cached_property

from django.utils.safestring import SafeString, mark_safe

from notes.texts.models import Text
from readings.teams.access import Viewer
from readings.teams.models import Scope


class Folio:
    """All the texts of one reading or note as one viewer sees them, loaded in one query."""

    def __init__(self, viewer: Viewer, scope: Scope) -> None:
        self.viewer = viewer
        self.scope = scope
        self.editable = viewer.may_edit(scope)

    @cached_property
    def texts(self) -> dict[str, Text]:
        return {text.slot: text for text in Text.objects.filter(scope=self.scope)}

    def body(self, slot: str) -> str:
        return self.texts[slot].body if slot in self.texts else ""

    def html(self, slot: str) -> SafeString:
        return mark_safe(self.texts[slot].html if slot in self.texts else "")
