"""The one error that users see."""


class CourseError(Exception):
    """A problem that the user can fix. Its message names the cause."""
