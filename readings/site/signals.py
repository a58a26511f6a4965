from django.dispatch import Signal

# Derived data is to be made again. Each room rebuilds its own, in the order of the rooms.
rebuild_requested = Signal()
