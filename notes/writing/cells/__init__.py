"""Python blocks that run in the browser, and the outputs that they leave."""
