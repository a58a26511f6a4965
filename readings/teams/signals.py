from django.dispatch import Signal

# scope: it was shared, made private, renamed, trashed or restored.
scope_changed = Signal()
