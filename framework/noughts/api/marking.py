"""What `noughts grade` does: from submissions as they arrive to a folder of grades."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from noughts.core.errors import NoughtsError, SetupError
from noughts.core.paths import is_file, write_atomically
from noughts.core.progress import Progress, say
from noughts.grading import rubric as rubrics
from noughts.grading import similarity
from noughts.grading.platform_gradebook import PlatformGradebook
from noughts.grading.run import GradingRun
from noughts.submissions.collection import gather
from noughts.system import locks
from noughts.views.pages import class_files, feedback


def grade(
    sources: Sequence[str],
    folder: Path,
    rubric: Path | None,
    single: bool,
    student: str,
    regrade: bool,
    jobs: int | None,
    memory: int,
    on_progress: Progress,
    gradebook: Path | None = None,
    column: str = "",
) -> GradingRun:
    if column and not gradebook:
        raise NoughtsError("--column names an assignment in the file that --gradebook gives.")
    platform = PlatformGradebook(gradebook, column) if gradebook else None
    rules, entries = rubrics.read(rubric), gather(sources, single or bool(student))
    with locks.locked(folder, partial(say, f"Waiting for another run in {folder} to end…")):
        run = GradingRun(folder, rules, memory, feedback.publish)
        if student:
            if len(entries) > 1:
                raise NoughtsError("--student takes one file, folder or zip.")
            entries[0].name, entries[0].id = run.book.student(student)
            entries[0].is_singled_out = True
        regrade |= single and not entries[0].bundle  # Gradescope must be told of this very one
        try:
            run.grade(entries, regrade, jobs, on_progress)
        except SetupError as error:
            again = "Mend that, and the same command goes on from here."
            raise SetupError(
                f"{error}\nGrading has stopped, and no mark is changed. {again}"
            ) from error
        students, results = run.enter(), folder / "results.json"  # where Gradescope looks
        if len(entries) == 1 and (single or students == 1):
            record = run.submissions[0].record
            if record and is_file(own := folder / record.folder / results.name):
                write_atomically(results, own.read_bytes())
        else:
            results.unlink(missing_ok=True)
        if students > 1 or not single:
            class_files.publish(folder, rules, run.students, _similar_pairs(run, folder))
        if platform:
            out_of = sum(rules.columns.values())
            run.to_see_to = platform.write(folder / "gradebook.csv", run.students, out_of)
    return run


def _similar_pairs(run: GradingRun, folder: Path) -> list[similarity.Pair]:
    readable = (one for one in run.submissions if not one.unreadable_note)
    fresh = {one.key: similarity.fingerprints(one.entry) for one in readable}
    known = similarity.remembered(folder / "fingerprints.json", fresh)
    return similarity.closest_pairs({one.name: known.get(one.key, []) for one in run.students})
