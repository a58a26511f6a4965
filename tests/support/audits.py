from notes.evidence.crosschecks import auditing


def audit_now(paper):
    """Runs the job that the paper's extraction has queued, and no other."""
    auditing.audit_pending_file.call(str(paper.file_id))
    return paper
