from notes.team.inbox.actions import announce
from notes.team.inbox.models import Notice
from tests.access.world import MARKER


def furnish(world):
    scope = world.reading.scope
    event = announce(
        actor=world.teammate, verb="commented on", url="/", library_id=scope.library_id, scope=scope, excerpt=MARKER
    )
    Notice.objects.create(event=event, user=world.teammate, verb=event.verb)
    return {"notice_id": Notice.objects.create(event=event, user=world.owner, verb=event.verb).pk}
