"""The published works that methods come from, as a paper cites them."""

from typing import NamedTuple


class Citation(NamedTuple):
    authors: str
    year: int
    title: str
    venue: str

    @property
    def short(self) -> str:
        return f"{self.authors}, {self.year}"

    @property
    def full(self) -> str:
        return f"{self.authors} ({self.year}). {self.title}. {self.venue}."


STABILITY = Citation(
    "Hennig",
    2007,
    "Cluster-wise assessment of cluster stability",
    "Computational Statistics & Data Analysis 52, 258-271",
)
VARIABLE_GENES = Citation(
    "Satija et al.",
    2015,
    "Spatial reconstruction of single-cell gene expression data",
    "Nature Biotechnology 33, 495-502",
)
HARMONY = Citation(
    "Korsunsky et al.",
    2019,
    "Fast, sensitive and accurate integration of single-cell data with Harmony",
    "Nature Methods 16, 1289-1296",
)
KMEANS = Citation(
    "Lloyd",
    1982,
    "Least squares quantization in PCM",
    "IEEE Transactions on Information Theory 28, 129-137",
)
WARD = Citation(
    "Ward",
    1963,
    "Hierarchical grouping to optimize an objective function",
    "Journal of the American Statistical Association 58, 236-244",
)
GMM = Citation(
    "Dempster et al.",
    1977,
    "Maximum likelihood from incomplete data via the EM algorithm",
    "Journal of the Royal Statistical Society B 39, 1-38",
)
DBSCAN = Citation(
    "Ester et al.",
    1996,
    "A density-based algorithm for discovering clusters in large spatial databases with noise",
    "Proceedings of KDD, 226-231",
)
HDBSCAN = Citation(
    "Campello et al.",
    2013,
    "Density-based clustering based on hierarchical density estimates",
    "Proceedings of PAKDD, 160-172",
)
OPTICS = Citation(
    "Ankerst et al.",
    1999,
    "OPTICS: ordering points to identify the clustering structure",
    "Proceedings of SIGMOD, 49-60",
)
LEIDEN = Citation(
    "Traag et al.",
    2019,
    "From Louvain to Leiden: guaranteeing well-connected communities",
    "Scientific Reports 9, 5233",
)
NMF = Citation(
    "Lee and Seung",
    1999,
    "Learning the parts of objects by non-negative matrix factorization",
    "Nature 401, 788-791",
)
PCA = Citation(
    "Pearson",
    1901,
    "On lines and planes of closest fit to systems of points in space",
    "Philosophical Magazine 2, 559-572",
)
TSNE = Citation(
    "van der Maaten and Hinton",
    2008,
    "Visualizing data using t-SNE",
    "Journal of Machine Learning Research 9, 2579-2605",
)
UMAP = Citation(
    "McInnes et al.",
    2018,
    "UMAP: uniform manifold approximation and projection for dimension reduction",
    "arXiv:1802.03426",
)
PACMAP = Citation(
    "Wang et al.",
    2021,
    "Understanding how dimension reduction tools work: an empirical approach to "
    "deciphering t-SNE, UMAP, TriMap, and PaCMAP for data visualization",
    "Journal of Machine Learning Research 22(201), 1-73",
)
LOCALMAP = Citation(
    "Wang et al.",
    2025,
    "Dimension reduction with locally adjusted graphs",
    "Proceedings of the AAAI Conference on Artificial Intelligence 39, 21357-21365",
)
