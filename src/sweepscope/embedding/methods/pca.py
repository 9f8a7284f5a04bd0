"""Principal component analysis: the linear map, and the yardstick for the others."""

import numpy as np
from numpy.random import Generator

from sweepscope import citations
from sweepscope.embedding.method import PCA_SOLVER, EmbeddingMethod, Hyperparams, call
from sweepscope.embedding.reference import Reference


class PCA(EmbeddingMethod):
    name = "pca"
    title = "PCA"
    citation = citations.PCA
    library = "scikit-learn 1.10.0"
    parameters = (PCA_SOLVER,)

    def lay_out(
        self, reference: Reference, params: Hyperparams, random: Generator, dimensions: int
    ) -> np.ndarray:
        return reference.components(dimensions, params["pca_solver"])[reference.distinct.first]

    def stock_code(
        self, reference: Reference, params: Hyperparams, seed: int, dimensions: int
    ) -> tuple[str, str]:
        pca = call(
            "PCA", n_components=dimensions, svd_solver=params["pca_solver"], random_state=seed
        )
        return "from sklearn.decomposition import PCA", f"{pca}.fit_transform(X)"


METHOD = PCA()
