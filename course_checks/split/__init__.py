"""Chapter 1: Split."""
