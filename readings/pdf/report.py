"""An extraction as `threepass inspect pdf` prints it."""

import re
from typing import Any

from readings.pdf import Extraction, FilePath, extract

# Headings that are no part of a paper's argument.
NOT_BODY = re.compile(
    r"acknowledge?ments?|authors?[’']? contributions?|supporting information|funding"
    r"|(competing|conflicts? of) interests?"
    r"|declaration of|(data|code) availability|key ?words|index terms|ccs concepts|general terms|contents"
    r"|categories and subject descriptors|acm reference format",
    re.IGNORECASE,
)


def inspect(path: FilePath) -> dict[str, Any]:
    return report(extract(path))


def report(found: Extraction) -> dict[str, Any]:
    """Every field but the pages' text, with the exhibits parted by kind and the body's main headings listed."""
    fields = found.to_json()
    exhibits = fields.pop("exhibits")
    del fields["page_texts"]
    summary = {name: fields.pop(name) for name in ("title", "authors", "year", "arxiv_id", "doi", "pages")}
    summary["headings"] = [
        section.title
        for section in found.sections
        if section.level == 1
        and section.role not in ("abstract", "references", "appendix")
        and not NOT_BODY.match(section.title)
    ]
    for kind in "figure", "table", "algorithm":
        summary[f"{kind}s"] = [exhibit for exhibit in exhibits if exhibit["kind"] == kind]
    summary["has_limitations_section"] = any(section.role == "limitations" for section in found.sections)
    return summary | fields
