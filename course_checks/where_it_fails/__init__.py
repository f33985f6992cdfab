"""Chapter 11: Where it fails."""
