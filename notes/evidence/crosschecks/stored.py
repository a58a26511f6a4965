"""An `Audit` as JSON, and back."""

import hashlib
import json
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from notes.evidence.audit.model import Audit
from readings.papers.intake.extraction import printable_throughout
from readings.site.cli import version


@cache
def _adapter() -> TypeAdapter[Audit]:
    return TypeAdapter(Audit)


@cache
def edition() -> str:
    """Changes with the audit's shape, and with each release, whose rules may be better."""
    shape = json.dumps([version(), _adapter().json_schema()], sort_keys=True)
    return hashlib.sha256(shape.encode()).hexdigest()[:16]


def dump(audit: Audit) -> dict[str, Any]:
    # Pydantic's JSON mode refuses the lone surrogates that PDFs hold.
    parts: dict[str, Any] = json.loads(json.dumps(_adapter().dump_python(audit), default=lambda member: member.value))
    return {name: printable_throughout(part) for name, part in parts.items()}


def load(parts: dict[str, Any]) -> Audit:
    """Parts that are not given are empty."""
    return _adapter().validate_python(parts)
