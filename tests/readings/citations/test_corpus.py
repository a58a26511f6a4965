import json

import pytest
from django.core.management import call_command

from notes.evidence.audit import Audit
from readings.citations.models import Reference
from readings.papers.models import Paper
from readings.sources.names import title_key
from tests.support.corpus import CORPUS


@pytest.mark.corpus
def test_citations_among_real_papers_become_edges_and_none_is_false(transactional_db, owner, monkeypatch):
    # The command does not wait for audits, so the last one would outlast the test.
    monkeypatch.setattr("notes.evidence.crosschecks.auditing.audit_paper", lambda pdf, source: Audit())
    labels = [json.loads(path.read_text(encoding="utf-8")) for path in sorted((CORPUS / "papers").glob("*.json"))]
    titles = {title_key(label["title"]) for label in labels}
    expected = {
        (title_key(label["title"]), title_key(reference["title"] or ""))
        for label in labels
        for reference in label["references"]
        if title_key(reference["title"] or "") in titles
    }
    call_command("add", str(CORPUS / "papers"))
    by_digest = {label["source"]["sha256"]: title_key(label["title"]) for label in labels}
    names = {pk: by_digest[digest] for pk, digest in Paper.objects.values_list("pk", "file__sha256")}
    edges = Reference.objects.filter(work__shelved=True).values_list("paper_id", "work__paper_id")
    found = {(names[citing], names[cited]) for citing, cited in edges}
    print(f"{len(found & expected)} of {len(expected)} citations found, {len(found - expected)} false")
    assert found - expected == set()
    assert len(found) >= 0.95 * len(expected)
