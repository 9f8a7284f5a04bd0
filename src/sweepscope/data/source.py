"""The source rows: what was read, before any role is given. A study keeps exactly one."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from scipy import sparse

Matrix = np.ndarray | sparse.csr_matrix


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    """The file's name without its folder, or a word for an in-memory source."""
    fingerprint: str
    """Equal for two sources exactly when they hold the same rows."""
    table: pd.DataFrame
    """A row for each input row. The index holds the source's own ids, or row numbers."""
    matrices: dict[str, Matrix] = field(default_factory=dict)
    """Row-aligned matrices: "X", then layers and .obsm entries by their keys."""
    variables: tuple[str, ...] = ()
    """Names of the columns of "X" and of the layers, such as genes."""
    notes: tuple[str, ...] = ()
    """What reading did that the user should know."""
