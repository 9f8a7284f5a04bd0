"""What DBSCAN, OPTICS and HDBSCAN share: points, their hierarchy, scores and defaults."""
