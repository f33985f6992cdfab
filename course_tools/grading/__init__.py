"""A class in, marks and pages out."""
