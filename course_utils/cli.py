"""The `course` command. Each command imports what it needs, which keeps `--help` quick."""

from typing import Any

import click

from course_utils.errors import CourseError


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except (CourseError, OSError) as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands)
def main() -> None:
    """Honest Evaluation: a course on evaluating classifiers."""


@main.command()
@click.argument("chapters", nargs=-1)
def build(chapters: tuple[str, ...]) -> None:
    """Regenerate the notebooks and keys from solutions/."""
    from course_utils.authoring import build as builder

    for file in builder.sources(chapters):
        builder.build(file)
        click.echo(f"Built {file.stem}")
