from django.dispatch import Signal

# file, audit: a PDF has been audited, perhaps again. It is sent within the transaction, which has the library's turn.
audit_stored = Signal()

# viewer, paper: its findings are about to be shown. A receiver answers with a list of further `Finding`s, and of
# what is `Unchecked`.
findings_wanted = Signal()
