"""Chapter 5: Metrics."""
