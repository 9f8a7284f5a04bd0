"""A simulated outbreak, after the scenario of the VAST Challenge 2011. No row is real."""

import numpy as np
import pandas as pd

from sweepscope.api.examples import Example
from sweepscope.data.load import load

BACKGROUND = "background"
CITY_METRES = (16_000, 10_000)
HOSPITALS = {
    "North hospital": (5_500, 8_500, 520),
    "Harbour hospital": (13_500, 1_800, 440),
    "West hospital": (1_800, 6_200, 380),
    "Hill hospital": (13_800, 8_600, 320),
    "South hospital": (9_000, 1_500, 300),
}
"""East and north in metres, and the number of messages."""
ACCIDENT = np.array([7_600, 5_600])
FIRST_DAY, DAYS = pd.Timestamp("2011-05-17"), 5
PHRASES = {
    BACKGROUND: ("stuck in traffic", "great coffee today", "off to the match", "lovely sunset"),
    "wind plume": ("hard to breathe", "coughing all day", "fever and chills", "my chest hurts"),
    "river": ("stomach cramps", "nausea since lunch", "the water tastes odd", "rash on my arms"),
    "hospital": ("waiting for a doctor", "the ward is full", "admitted with fever", "on a drip"),
}


def outbreak() -> Example:
    table = simulated_messages()
    data = load(
        table, x="east_m", y="north_m", time="time", label="planted", text="message", use="places"
    )
    return Example(
        about=(
            f"Simulated data: {len(table):,} timed messages in an invented city. A wind plume, a "
            f"river and {len(HOSPITALS)} hospitals are planted in background chatter; the column "
            "'planted' tells which is which, and the sweep sees places alone."
        ),
        data=data,
        method="dbscan",
        params={"eps": range(60, 441, 20), "min_samples": 40},
    )


def simulated_messages(seed: int = 0) -> pd.DataFrame:
    """Wind carries an accident's fumes east, and the river south-west. Hospitals fill later."""
    rng = np.random.default_rng(seed)

    def messages(planted: str, places: np.ndarray, days: np.ndarray) -> pd.DataFrame:
        return pd.DataFrame(
            {
                "time": (FIRST_DAY + pd.to_timedelta(days, unit="D")).round("s"),
                "east_m": places[:, 0].round(1),
                "north_m": places[:, 1].round(1),
                "message": rng.choice(PHRASES.get(planted, PHRASES["hospital"]), len(days)),
                "planted": planted,
            }
        )

    parts = [
        messages(BACKGROUND, rng.uniform(0, CITY_METRES, (9_000, 2)), rng.uniform(0, DAYS, 9_000))
    ]
    downwind = rng.beta(1.3, 1.5, 4_000)
    across = rng.normal(size=len(downwind)) * (110 + 260 * downwind)
    plume = ACCIDENT + np.column_stack([900 + 5_500 * downwind, across - 400 * downwind])
    parts.append(messages("wind plume", plume, 1 + downwind + rng.uniform(0, 2, len(plume))))

    downstream = rng.uniform(size=2_800)
    bends = 450 * np.sin(9 * downstream)
    river = ACCIDENT - 400 + np.outer(downstream, [-5_500, -4_400]) + np.outer(bends, [0.6, -0.8])
    river += rng.normal(scale=80, size=river.shape)
    parts.append(messages("river", river, 1.5 + 2 * downstream + rng.uniform(0, 1, len(river))))

    for name, (east, north, count) in HOSPITALS.items():
        places = rng.normal((east, north), 70, (count, 2))
        parts.append(messages(name, places, rng.uniform(3, DAYS, count)))
    return pd.concat(parts).sort_values("time", kind="stable", ignore_index=True)
