from django.dispatch import Signal

# reading: its summary is being drafted. A receiver may answer with the names of the works picked as its context.
context_asked = Signal()
