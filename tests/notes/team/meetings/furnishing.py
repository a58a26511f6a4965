from tests.notes.team.meetings.making import make_meeting

OPEN_TO_READERS = {"meetings:minutes"}


def furnish(world):
    return {"meeting_id": make_meeting(world.owner, world.paper, presenter=world.teammate).pk}
