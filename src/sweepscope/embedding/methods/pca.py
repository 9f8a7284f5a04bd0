"""Principal component analysis: the linear map, and the yardstick for the others."""

import numpy as np

from sweepscope.embedding.method import PCA_SOLVER, Method, Setting, call
from sweepscope.embedding.reference import Reference


class PCA(Method):
    name = "pca"
    title = "PCA"
    parameters = (PCA_SOLVER,)

    def lay_out(
        self, reference: Reference, params: Setting, random: np.random.Generator, dimensions: int
    ) -> np.ndarray:
        return reference.components(dimensions, params["pca_solver"])[reference.distinct.first]

    def stock_code(
        self, reference: Reference, params: Setting, seed: int, dimensions: int
    ) -> tuple[str, str]:
        pca = call(
            "PCA", n_components=dimensions, svd_solver=params["pca_solver"], random_state=seed
        )
        return "from sklearn.decomposition import PCA", f"{pca}.fit_transform(X)"


METHOD = PCA()
