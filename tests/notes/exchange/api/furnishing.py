from notes.exchange.api.models import Token
from tests.access.world import MARKER

PUBLIC = {"api:openapi-json", "api:openapi-view", "api:api-root", "no_such_endpoint"}


def furnish(world):
    return {"token_id": Token.objects.create(user=world.owner, name=MARKER, digest="0").pk, "rest": "nothing"}
