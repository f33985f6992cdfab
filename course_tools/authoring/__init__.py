"""Build and publish the course from `solutions/`."""
