"""The `course` command and the pytest plugin."""
