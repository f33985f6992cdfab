"""Put controls on a figure."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import ipywidgets
from IPython.display import display
from matplotlib.figure import Figure

from course_utils.figures import as_png


def play(draw: Callable[..., Figure], **controls: tuple[Sequence[Any], Any]) -> None:
    """Show `draw(**values)` under a control for each `name=(options, first value)`.

    The output also holds the first picture, which is what a reader without a kernel sees.
    """
    picture = cache(lambda *values: as_png(draw(**dict(zip(controls, values)))))
    inputs = [_control(name, *choices) for name, choices in controls.items()]
    first = picture(*(control.value for control in inputs))
    image = ipywidgets.Image(value=first, layout={"max_width": "100%", "align_self": "flex-start"})

    def redraw(change: Any) -> None:
        image.value = picture(*(control.value for control in inputs))

    for control in inputs:
        control.observe(redraw, "value")
    view = {"model_id": ipywidgets.VBox([*inputs, image]).model_id, "version_major": 2}
    bundle = {"application/vnd.jupyter.widget-view+json": view | {"version_minor": 0}}
    display(bundle | {"image/png": first, "text/plain": "<Figure with controls>"}, raw=True)


def _control(name: str, options: Sequence[Any], first: Any) -> Any:
    kind = ipywidgets.Dropdown if isinstance(first, str) else ipywidgets.SelectionSlider
    return kind(
        options=list(options),
        value=first,
        description=name.replace("_", " "),
        style={"description_width": "9em"},
        layout={"width": "32em"},
    )
