"""What several of this chapter's exercises use."""

from functools import cache

from course_checks import Array
from course_utils.datasets import load_flights

Folds = list[tuple[Array, Array]]
COLUMNS = "Audit the columns"
TIME = "Audit the question"
BASELINE = "A baseline to beat"
HAND_IN = "Your hand-in"
HINDSIGHT = ["dep_delay", "air_time"]
WEATHER = ["temp", "humid", "wind_speed", "wind_gust", "precip", "pressure", "visib"]
flight_table = cache(load_flights)
