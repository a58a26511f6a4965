"""Knows a tar archive by its first bytes, since arXiv's names and headers do not tell."""

HEAD_BYTES = 1024


def is_tar(head: bytes) -> bool:
    return head[257:262] == b"ustar"
