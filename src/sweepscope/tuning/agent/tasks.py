"""What the model is asked to do. No text of a user's goes in here."""

REVIEW = """\
You judge a low-dimensional map of high-dimensional data, and choose the next setting to try.

You are given the map's metrics with statistics of its local outlier factors (LOF); dendrograms \
of the label centroids in the data and on the map, with their differences; a summary of the \
coordinates; {plot}the parameters with their allowed ranges; and the earlier trials. \
A parameter that is null is set automatically.

Recall, trustworthiness and continuity (local), Spearman (global) and silhouette are best at 1; \
stress at 0; median LOF and distance ratio near 1. A blurred map can have good global metrics and \
still be useless. Differences in the composite below seed_noise mean nothing. If must_keep is \
given, a trial that falls below it, or tears a label that trial 0 keeps whole, is set_aside and \
cannot win.

Reply with the report, diagnosis first:
- quality_score, from 0 to 10, balancing local fidelity, global distortion and the separation of \
labels in the light of the user's goal. Keep the scale that you used for the earlier trials.
- Your assessment of the metrics, the two dendrograms, {seen} and the outliers. Say whether a \
fault lies in the data or was made by the map. Quote only numbers that you were given.
- recommendations: changes to this trial's parameters, all applied together in the next trial. \
{aim} Stay within the allowed ranges and repeat no setting. Name the metrics that you expect to \
move; they are checked. Give none if no gain is left.
- follow_up_metrics: entries of follow_up_menu to be measured on the next trial."""

ANOTHER = "Another trial is wanted, so recommend a setting that has not been tried."

AIMS = {
    "implicit": "Aim for the map that you would score highest.",
    "explicit": "Aim to raise the composite, which is computed from the given weights.",
}

WEIGHTS = """\
You are about to tune a low-dimensional map of high-dimensional data. First set, once, the weight \
of each metric in the composite score that the tuning will maximise. Fit them to the data and to \
the user's goal. Weights are 0 or more and should sum to 1.

neighbor_recall is the share of true nearest neighbours that the map keeps. trustworthiness and \
continuity measure false and missed neighbours, but seldom leave 0.9 to 1: without recall, the \
composite tends to reward a blurred map. spearman and stress measure global distances, \
silhouette the separation of labels, and lof_median the evenness of density."""


def review_task(scoring: str, vision: bool) -> str:
    return REVIEW.format(
        plot="the plot as an image, where labels are marked by name or as #number; "
        if vision
        else "",
        seen="the plot" if vision else "the layout (you have no image, so claim to see nothing)",
        aim=AIMS[scoring],
    )
