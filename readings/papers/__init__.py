"""Papers, their files and exhibits. `intake/` brings a paper in, and `merging/` makes one paper of two."""
