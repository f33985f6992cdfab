"""Shared by the messages to the instructor."""

from collections.abc import Sequence


def few(names: Sequence[str], most: int = 4) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if names[most:] else "")
