"""A folder or a ZIP archive: its notes, attachments, bibliographies and PDFs."""
