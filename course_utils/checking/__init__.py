"""What an exercise is, and how results become a verdict. No files, no screen."""
