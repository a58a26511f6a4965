from django.dispatch import Signal

# Derived data is to be made again. Each room rebuilds its own, in the order of the rooms.
rebuild_requested = Signal()

# Sent as a server or a worker starts and then each minute, in a thread for which neither requests nor jobs wait.
minute_passed = Signal()

# The server is about to serve. A receiver may answer with (sentence, path): a page to print and open first.
starting = Signal()
