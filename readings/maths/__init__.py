"""A PDF and its LaTeX source in; its equations, symbols and abbreviations out."""
