"""Chapter 6: ROC by hand."""
