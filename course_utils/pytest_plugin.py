"""`pytest --exercises`."""
