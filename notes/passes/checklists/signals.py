from django.dispatch import Signal

# request, worksheet, checklist: it is being shown. A receiver may answer with HTML to stand above the questions.
checklist_shown = Signal()

# checklist, question (its key): it is being shown. A receiver may answer with HTML to stand under the question.
question_shown = Signal()
