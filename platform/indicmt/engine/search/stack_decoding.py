"""Phrase-based stack decoding (Koehn 2010, chapter 6), line by line."""

from indicmt.engine.arrays import Longs
from indicmt.engine.jit import inner, kernel
from indicmt.engine.search.cube import fill_stack
from indicmt.engine.search.edges import collect_edges
from indicmt.engine.search.future import fill_chart
from indicmt.engine.search.kbest import Paths, extract_paths
from indicmt.engine.search.space import NONE, START, Space, Task
from indicmt.engine.search.stack import begin_sentence, close_stack


@kernel
def search_lines(space: Space, task: Task, paths: Paths, lines: Longs, budgets: Longs, first_path: Longs) -> None:
    """Find the best paths of each line, whose sentences are `lines[i]` up to `lines[i + 1]`.

    Each sentence continues the last one's best hypothesis, so a line has one lattice and one k-best list.
    """
    for line in range(len(budgets)):
        space.hypotheses[START].score, space.hypotheses[START].rival = 0.0, NONE
        space.used[0].hypotheses = START + 1
        goal = START
        for sentence in range(lines[line], lines[line + 1]):
            if task.sentences[sentence + 1] > task.sentences[sentence]:
                goal = _search_sentence(space, task, sentence, goal)
        first_path[line + 1] = extract_paths(paths, space.hypotheses, None, task, goal, budgets[line], first_path[line])


@inner
def _search_sentence(space: Space, task: Task, sentence: int, start: int) -> int:
    words = task.sentences[sentence + 1] - task.sentences[sentence]
    fill_chart(space.chart, task, sentence)
    begin_sentence(space, task, start)
    for covered in range(1, words + 1):
        collect_edges(space, task, sentence, covered)
        fill_stack(space, task, covered == words)
        if covered < words:
            close_stack(space, task, covered)
    return space.entries[1].hypothesis
