"""Where papers come from: identifiers, arXiv, DOI agencies and bibliography files. Plain Python, with no Django."""
