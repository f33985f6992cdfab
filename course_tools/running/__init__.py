"""One notebook in, its verdicts out, in a process of its own."""
