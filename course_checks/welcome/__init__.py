"""The welcome page. Its exercises show the loop and carry no marks."""
