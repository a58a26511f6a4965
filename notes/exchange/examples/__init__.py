"""The worked example and the practice paper."""
