"""Chapter 7: tuning and comparing."""
