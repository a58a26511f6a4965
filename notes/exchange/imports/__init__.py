"""Files that bring many things at once: bibliographies, folders of Markdown notes, and exported data."""
