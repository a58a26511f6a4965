"""Marked places in a paper, and the ledger of the claims among them."""
