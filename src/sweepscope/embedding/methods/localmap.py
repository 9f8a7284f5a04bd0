"""LocalMAP (Wang, Sun, Huang and Rudin 2025): PaCMAP, with a last phase that sharpens edges."""

from sweepscope import citations
from sweepscope.embedding.method import Hyperparams, Span
from sweepscope.embedding.methods.pacmap import PaCMAP
from sweepscope.parameters import Parameter

LOW_DIST_THRES = Parameter(
    "low_dist_thres",
    "float",
    "In the last phase, far pairs are drawn from within this distance on the map.",
    10.0,
    low=0.1,
    high=1_000,
    log=True,
    varies=True,
)


class LocalMAP(PaCMAP):
    name = "localmap"
    title = "LocalMAP"
    citation = citations.LOCALMAP
    parameters = (*PaCMAP.parameters, LOW_DIST_THRES)

    def spans(self, rows: int) -> dict[str, Span]:
        return super().spans(rows) | {"low_dist_thres": (2, 30)}

    def local_radius(self, params: Hyperparams) -> float:
        return params["low_dist_thres"]


METHOD = LocalMAP()
