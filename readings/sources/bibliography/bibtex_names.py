"""The lists of people in BibTeX's fields, as they should be written and as they are."""

import re
from collections.abc import Iterator
from functools import lru_cache

from bibtexparser.middlewares.names import parse_single_name_into_parts, split_multiple_persons_names

from readings.sources.bibtex_fields import field_text
from readings.sources.latex import split_outside_braces
from readings.sources.people import ET_AL, OTHERS, Name, is_suffix, person, with_trailing_initials

LABELLED_PART = re.compile(r"\s*(?:family|given|prefix|suffix)\s*=")
TRAILING_ET_AL = re.compile(r"(?:,|\sand)?[ ~]+\{?et\.?[ ~]al\.?\}?$")
INITIALS = re.compile(r"(?:[A-Z]\.?[- ~]?){1,4}")


def read_people(field: str, *, use_prefix: bool) -> tuple[list[Name], bool]:
    """Also says whether the list broke BibTeX's rules, so that reading it took a guess."""
    field, is_cut_short = TRAILING_ET_AL.subn("", " ".join(field.split()))
    listed = split_multiple_persons_names(field)
    mended = [name for written in listed for name in _mended(written)]
    people = [name.copy() for written in mended if (name := _name(written, use_prefix))]
    looks_like_two = len(mended) == 1 and re.fullmatch(r"[^\s,]+ [^\s,]+\w\w, [^\s,]+ [^\s,]+\w\w", mended[0])
    if is_cut_short and OTHERS not in people:
        people.append(OTHERS)
    return people, mended != listed or bool(looks_like_two)


def _mended(written: str) -> Iterator[str]:
    """The names in what BibTeX would take for one, each written as BibTeX wants it."""
    if ";" in written and len(several := _parts(written, ";")) > 1:
        yield from (name for each in several for name in _mended(each))
        return
    parts = _parts(written, ",")
    if LABELLED_PART.match(written) or "useprefix=" in written:
        yield written
    elif len(parts) == 1:
        yield from _whole_list_in_braces(written) or [_turned_round(written)]
    elif len(parts) == 3 and is_suffix(parts[2]):
        yield ", ".join([parts[0], parts[2], parts[1]])
    elif len(parts) < 3 or (len(parts) == 3 and " " not in parts[1] and is_suffix(parts[1].title())):
        yield written
    elif len(parts) % 2 == 0 and _are_pairs(parts):
        yield from (", ".join(pair) for pair in zip(parts[::2], parts[1::2], strict=True))
    elif len(parts) == 3 and (is_suffix(parts[1]) or " " not in parts[0] + parts[1]):
        yield written
    else:
        yield from map(_turned_round, parts)


def _are_pairs(parts: list[str]) -> bool:
    """As in "Doe, J, Roe, R" or "Doe, Jane, Roe, Rita", and not "Jane Doe, Rita Roe, …"."""
    return all(map(INITIALS.fullmatch, parts[1::2])) or not all(" " in part for part in parts)


def _turned_round(written: str) -> str:
    """In "Doe J.", BibTeX would take the initial for the family name."""
    name = with_trailing_initials(written) if written.endswith(".") and "{" not in written else None
    return f"{written.partition(' ' + name['given'])[0]}, {name['given']}" if name and "suffix" not in name else written


def _whole_list_in_braces(written: str) -> list[str]:
    names = re.split(",? and ", written[1:-1]) if _is_one_group(written) else []
    is_list = len(names) > 1 and all(name.count(",") == 1 and not name.endswith(",") for name in names)
    return names if is_list else []


@lru_cache(maxsize=4096)
def _name(written: str, use_prefix: bool) -> Name:
    if ET_AL.fullmatch(written.strip("{}")):
        return OTHERS
    if not field_text(written).strip(", "):
        return {}
    if _is_one_group(written):
        return {"literal": field_text(written)}
    if "=" in written and (name := _from_labelled_parts(written, use_prefix)):
        return name
    if "," not in written and not re.search(r"\{[^{}\\]* [^{}]*\}", written) and not use_prefix:
        # BibTeX's rule would make "Luc Van Gool" a Gool. It is passed on as it came.
        return {"unsplit": field_text(written)}
    parts = parse_single_name_into_parts(written, strict=False)
    family, given, suffix, particle = (field_text(" ".join(p)) for p in (parts.last, parts.first, parts.jr, parts.von))
    return person(family, given, suffix, particle, leads=use_prefix) if family else {"unsplit": given}


def _from_labelled_parts(written: str, use_prefix: bool) -> Name:
    """BibLaTeX's extended format: family=Berg, given=Anna, prefix=van der, useprefix=true."""
    pairs = (part.strip('"').partition("=") for part in _parts(written, ","))
    parts = {label.strip().lower(): field_text(value) for label, _, value in pairs}
    if not parts.get("family"):
        return {"unsplit": parts["given"]} if parts.get("given") else {}
    leads = parts["useprefix"].lower() != "false" if "useprefix" in parts else use_prefix
    return person(
        parts["family"], parts.get("given", ""), parts.get("suffix", ""), parts.get("prefix", ""), leads=leads
    )


def _parts(written: str, separator: str) -> list[str]:
    pieces = split_outside_braces(written, separator) if "{" in written or '"' in written else written.split(separator)
    return [piece.strip() for piece in pieces if piece.strip()]


def _is_one_group(written: str) -> bool:
    depth = 0
    for brace in re.finditer(r"\\.|[{}]", written) if written.startswith("{") else ():
        depth += (brace[0] == "{") - (brace[0] == "}")
        if depth == 0:
            return brace.end() == len(written)
    return False
