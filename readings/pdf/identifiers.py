"""arXiv IDs, DOIs and links to code, as papers print them."""

import re

ARXIV_ID = r"\d\d(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z]+(?:-[a-z]+)?(?:\.[A-Z]{2})?/\d{7}"
CITED_ARXIV_ID = re.compile(
    rf"(?i:arxiv|abs/|corr\b)(?:[^\d]{{0,24}}?)(?<![a-z-])({ARXIV_ID})(?!\d)|(?<![\w./])(\d\d(?:0[1-9]|1[0-2])\.\d{{4,5}})(?:v\d+)?(?![\w/])"
    r"|(?<![\w./-])((?:(?:astro|cond|gr|hep|math|nucl|quant)-[a-z]{2,3}|cs|math|nlin|physics)/\d{7})(?!\d)"
)
DOI = re.compile(r"\b10\.\d{4,9}/ ?[^\s\"“”]+")
# TeX draws an underscore as a rule, which reads as a space. Without its chapter, the DOI would name the whole book.
CHAPTER_OF_BOOK = re.compile(r"(\b10\.1007/ ?(?:97[89]-)?\d-\d+-\d+-[\dX]) (?=\d{1,3}(?!\w|[-–]\d))")
CODE_LINK = re.compile(
    r"(?:https?://)?(?:www\.)?((?:(?:github\.com|gitlab\.com|bitbucket\.org|codeberg\.org|huggingface\.co)/[\w.-]+"
    r"|anonymous\.4open\.science/r)/[\w./-]*\w)"
)


def find_arxiv_id(text: str) -> str | None:
    found = CITED_ARXIV_ID.search(text)
    return found and (found[1] or found[2] or found[3])


def arxiv_year(arxiv_id: str) -> int:
    year = int(arxiv_id.rpartition("/")[2][:2])
    return year + (1900 if year > 90 else 2000)


def find_doi(text: str) -> str | None:
    if not (found := DOI.search(CHAPTER_OF_BOOK.sub(r"\1_", text))):
        return None
    doi = found[0].replace(" ", "").rstrip(".,;:")
    while doi.endswith((")", "]")) and doi.count("(") + doi.count("[") < doi.count(")") + doi.count("]"):
        doi = doi[:-1].rstrip(".,;:")
    return doi.lower()


def find_code_links(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(f"https://{link[1]}" for link in CODE_LINK.finditer(text)))
