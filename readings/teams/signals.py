from django.dispatch import Signal

# scope: it was shared, made private, renamed, trashed or restored.
scope_changed = Signal()

# library, user: they were removed, or left. It is sent inside the transaction, after the membership is gone.
member_left = Signal()

# request: the account's page is being made. A receiver may answer with a section, as HTML.
account_shown = Signal()
