"""Papers, their files and exhibits, and the jobs that fetch and read them."""
