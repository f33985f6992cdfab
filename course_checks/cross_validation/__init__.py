"""Chapter 2: cross-validation."""
