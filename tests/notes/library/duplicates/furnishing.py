from notes.library.duplicates.models import Merge
from readings.papers.merging.merge import merge_papers
from tests.support.making import make_paper


def furnish(world):
    preprint = make_paper(world.owner, "What It Was Called at First", cite_key="preprint")
    merge_papers(kept=world.paper, merged=preprint, by=world.owner)
    world.paper.refresh_from_db()
    return {"merge_id": Merge.objects.get(merged=preprint).pk}
