"""Chapter 4: Pipeline."""
