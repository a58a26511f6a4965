from django.dispatch import Signal

# reading: its gallery is being shown. A receiver answers with the IDs of the exhibits that have been turned into data.
data_sought = Signal()
