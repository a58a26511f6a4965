from django.dispatch import Signal

# table: it was made, or its grid or title changed. It is sent within the transaction.
table_changed = Signal()
