"""Future costs: the best that any run of untranslated words can add to a score (Koehn 2010, section 6.3.3)."""

import numpy as np

from indicmt.engine.jit import inner
from indicmt.engine.search.space import Chart, Task


@inner
def fill_chart(chart: Chart, task: Task, sentence: int) -> None:
    """Index a sentence's spans, and estimate the runs that the distortion limit lets the search leave open."""
    offset, reach = task.sentences[sentence], task.beam.distortion_limit
    words = task.sentences[sentence + 1] - offset
    for start in range(words + 1):
        for length in range(chart.starts.shape[1]):
            chart.span_count[start, length] = chart.starts[start, length] = 0
        for length in range(reach + 1):
            chart.inner[start, length] = -np.inf if length else 0.0
        chart.tail[start] = -np.inf if start < words else 0.0
    for index in range(task.first_span[sentence + 1] - 1, task.first_span[sentence] - 1, -1):
        span = task.spans[index]
        start, length = span.start - offset, span.length
        chart.first_span[start, length] = index
        chart.span_count[start, length] += 1
        for back in range(min(start, reach) + 1):
            chart.starts[start - back, length] |= 1 << back
        best = task.menu.best[span.choices]
        chart.tail[start] = max(chart.tail[start], best + chart.tail[start + length])
        for run in range(length, min(reach, words - start) + 1):
            chart.inner[start, run] = max(chart.inner[start, run], best + chart.inner[start + length, run - length])


@inner
def run_estimate(chart: Chart, start: int, end: int, words: int) -> float:
    return chart.tail[start] if end == words else chart.inner[start, end - start]
