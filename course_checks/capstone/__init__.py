"""Chapter 9: the capstone."""
