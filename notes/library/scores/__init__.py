"""Results across papers: what is the same is joined, and a paper’s baselines are checked against the others."""
