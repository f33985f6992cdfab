"""Chapter 3: Normalization and leakage."""
