from notes.writing.texts.attachments import attach_image
from tests.notes.writing.texts.samples import png


def furnish(world):
    return {"attachment_id": attach_image(scope=world.reading.scope, content=png()).pk}
