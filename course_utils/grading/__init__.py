"""Find submissions, choose the code to run, run it confined, and write the reports."""
