from django.dispatch import Signal

# reading: its stage, goal or number of finished passes changed.
reading_changed = Signal()

# reading, number: the reader ended this pass with a decision.
pass_finished = Signal()
