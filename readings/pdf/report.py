"""An extraction as `threepass inspect pdf` prints it."""

import re
from collections.abc import Iterator
from typing import Any

from readings.pdf import Extraction, FilePath, Section, extract

# Headings that are no part of a paper's argument.
NOT_BODY = re.compile(
    r"acknowledge?ments?|(credit )?author(s?[’']?s?|ship) (contribution|information)s?( statement)?|funding"
    r"|(supporting|additional) information|associated content|(competing|conflicts? of) (financial )?interests?"
    r"|declarations?|ethics declarations|disclosures?|(data|code|data and code) availability( statement)?"
    r"|availability of (data|code)|key ?words|index terms|ccs concepts|general terms|(table of )?contents"
    r"|categories and subject descriptors|acm reference format|nomenclature|abbreviations|orcid|notes$"
    r"|article info|highlights$|graphical abstract|publisher[’']s note|open access$|(author )?biograph"
    r"|(core |list of )?contributors|author list",
    re.IGNORECASE,
)


def inspect(path: FilePath) -> dict[str, Any]:
    return report(extract(path))


def body_headings(sections: tuple[Section, ...]) -> Iterator[str]:
    past_body = False
    for section in sections:
        if section.level == 1:
            past_body = past_body or section.role in ("references", "appendix") or section.number == "A"
            # A numbered section may merely start with such a word, as "Funding Liquidity" does.
            is_aside = (NOT_BODY.fullmatch if section.number else NOT_BODY.match)(section.title)
            if not (is_aside or section.role == "abstract" or (past_body and section.role)):
                yield section.title


def report(found: Extraction) -> dict[str, Any]:
    """Every field but the pages' text, with the exhibits parted by kind and the body's main headings listed."""
    fields = found.to_json()
    exhibits = fields.pop("exhibits")
    del fields["page_texts"]
    summary = {name: fields.pop(name) for name in ("title", "authors", "year", "arxiv_id", "doi", "pages")}
    summary["headings"] = list(body_headings(found.sections))
    for kind in "figure", "table", "algorithm":
        summary[f"{kind}s"] = [exhibit for exhibit in exhibits if exhibit["kind"] == kind]
    summary["has_limitations_section"] = any(section.role == "limitations" for section in found.sections)
    return summary | fields
