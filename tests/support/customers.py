"""Customers of four kinds, in two families, with categories and skewed amounts."""

import numpy as np
import pandas as pd

# Age, income, spend, visits, and the chance of buying online.
KINDS = {
    "students": (22, 14_000, 120, 4, 0.95),
    "starters": (30, 36_000, 420, 9, 0.9),
    "regulars": (58, 80_000, 4_500, 34, 0.1),
    "patrons": (68, 210_000, 15_000, 27, 0.05),
}


def customers(count=600, seed=0):
    """The table, and each row's kind."""
    rng = np.random.default_rng(seed)
    kinds = rng.choice(list(KINDS), count, p=[0.3, 0.3, 0.25, 0.15])
    age, income, spend, visits, online = np.array([KINDS[each] for each in kinds]).T
    table = {
        "customer_id": [f"C{seed}-{at:04}" for at in range(count)],
        "age": rng.normal(age, 2.2).round().astype(int),
        "income": (income * rng.lognormal(0, 0.16, count)).round(),
        "spend": (spend * rng.lognormal(0, 0.22, count)).round(2),
        "visits": rng.normal(visits, 1.6).round().clip(0).astype(int),
        "channel": np.where(rng.random(count) < online, "online", "store"),
        "region": rng.choice(["north", "south", "west"], count),
    }
    return pd.DataFrame(table), kinds
