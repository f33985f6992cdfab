"""Put controls on a figure."""

import base64
import os
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from IPython.display import display
from matplotlib.figure import Figure

from course_utils.figures import as_png

try:
    import ipywidgets
except ImportError:  # a downloaded chapter, in a plain Jupyter
    ipywidgets = None

_WIDGET = "application/vnd.jupyter.widget-view+json"
# JupyterLab saves a widget's id, and shows an error for it once its kernel has gone. This
# style, in the next output, puts the picture in the place of a widget that has drawn nothing.
_STAND_IN = """<style id="still-{id}">
.jp-OutputArea-child:has(+ * #still-{id}) > .jp-OutputArea-output:not(:has(*)) {{
  content: url(data:image/png;base64,{png}); width: auto; height: auto; max-width: 100%;
}}
</style>"""


def play(draw: Callable[..., Figure], **controls: tuple[Sequence[Any], Any]) -> None:
    """Show `draw(**values)` under a control for each `name=(options, first value)`.

    The output also holds the first picture, which is what a reader without a kernel sees.
    """
    picture = cache(lambda *values: as_png(draw(**dict(zip(controls, values)))))
    first = picture(*(value for _, value in controls.values()))
    still = {"image/png": first, "text/plain": "<Figure with controls>"}
    if ipywidgets is None:
        display(still, raw=True)
        return
    inputs = [_control(name, *choices) for name, choices in controls.items()]
    image = ipywidgets.Image(value=first, layout={"max_width": "100%", "align_self": "flex-start"})

    def redraw(change: Any) -> None:
        image.value = picture(*(control.value for control in inputs))

    for control in inputs:
        control.observe(redraw, "value")
    model = ipywidgets.VBox([*inputs, image]).model_id
    view = {"model_id": model, "version_major": 2, "version_minor": 0}
    display(still | {_WIDGET: view}, raw=True)
    if "JPY_SESSION_NAME" in os.environ:  # a person's session, not a build or a test
        style = _STAND_IN.format(id=model, png=base64.b64encode(first).decode())
        display({"text/html": style}, raw=True)


def _control(name: str, options: Sequence[Any], first: Any) -> Any:
    kind = ipywidgets.Dropdown if isinstance(first, str) else ipywidgets.SelectionSlider
    return kind(
        options=list(options),
        value=first,
        description=name.replace("_", " "),
        style={"description_width": "9em"},
        layout={"width": "32em"},
    )
