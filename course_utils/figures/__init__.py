"""Every drawing in the course, one module a chapter, in one colour-blind-safe style."""

from io import BytesIO

import matplotlib as mpl
from cycler import cycler
from matplotlib.figure import Figure

# Okabe and Ito's palette.
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, GREY, PALE = "#CC79A7", "#56B4E9", "#777777", "#DDDDDD"

NEGATIVE, POSITIVE = BLUE, ORANGE
TRAIN, VALIDATION, TEST = SKY, RED, PURPLE
HONEST, LEAKY = GREEN, RED

mpl.rcParams.update(
    {
        "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, RED, PURPLE, SKY]),
        "axes.spines.right": False,
        "axes.spines.top": False,
        "axes.titlesize": 11,
        "figure.dpi": 100,
        "figure.facecolor": "white",
        "figure.figsize": (6.4, 3.6),
        "image.cmap": "Blues",
        "legend.frameon": False,
    }
)


def as_png(figure: Figure) -> bytes:
    buffer = BytesIO()
    figure.savefig(buffer, format="png", pil_kwargs={"compress_level": 1})
    return buffer.getvalue()
