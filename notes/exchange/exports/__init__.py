"""Everything that leaves: a Markdown folder, BibTeX, single documents, annotated PDFs, and all data as JSON."""
