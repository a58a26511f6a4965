from notes.team.reviews.commenting import start_thread
from notes.team.reviews.models import Review
from tests.access.world import MARKER

OPEN_TO_READERS = {"reviews:review", "reviews:start", "reviews:reply", "reviews:resolve"}


def furnish(world):
    """As a reading is left that was reviewed, and perhaps made private again."""
    scope = world.reading.scope
    thread = start_thread(
        viewer=world.viewer, scope=scope, body=f"@teammate {MARKER}", anchor="answer.sentence", quote=MARKER
    )
    review = Review.objects.create(
        scope=scope,
        reviewer=world.teammate,
        asker=world.owner,
        turn="reviewer",
        verdict="changes",
        decided_at=scope.created_at,
        snapshot=[["answer.doubts", "Doubts", f"Less {MARKER}"]],
    )
    return {"thread_id": thread.pk, "comment_id": thread.comments.get().pk, "review_id": review.pk}
