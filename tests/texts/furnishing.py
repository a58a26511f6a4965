from notes.texts.attachments import attach_image
from tests.texts.samples import png


def furnish(world):
    return {"attachment_id": attach_image(scope=world.reading.scope, content=png()).pk}
