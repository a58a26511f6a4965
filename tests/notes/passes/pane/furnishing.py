from readings.papers.models import PaperFile


def furnish(world):
    world.paper.refresh_from_db()
    if not world.paper.file:
        world.paper.file = PaperFile.objects.create(paper=world.paper, sha256="0" * 64, size=1, pages=1)
        world.paper.save()
