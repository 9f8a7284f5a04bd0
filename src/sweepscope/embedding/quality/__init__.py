"""How faithful a map is. docs/embeddings.md defines each measure."""

from sweepscope.embedding.quality.measures import measure, metrics_of, neighborhood_scores

__all__ = ["measure", "metrics_of", "neighborhood_scores"]
