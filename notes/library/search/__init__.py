"""One search over papers, texts, highlights and the pages of PDFs."""
