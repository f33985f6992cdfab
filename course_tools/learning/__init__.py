"""The learner's commands: start, status and update."""
