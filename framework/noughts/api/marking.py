"""What `noughts grade` does: from submissions as they arrive to a folder of grades."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from noughts.core import csv_files
from noughts.core.errors import NoughtsError, SetupError
from noughts.core.paths import is_file, write_atomically
from noughts.core.progress import Progress, say
from noughts.grading import rubric as rubrics
from noughts.grading import similarity
from noughts.grading.canvas_gradebook import CanvasGradebook, is_canvas
from noughts.grading.gradebook import Export, Gradebook
from noughts.grading.grader import Grader
from noughts.grading.moodle_gradebook import TURN_IT_ON, MoodleGradebook, is_moodle
from noughts.grading.run import GradingRun
from noughts.runners.runner import MEMORY
from noughts.submissions.collection import gather
from noughts.submissions.upload import MOODLE
from noughts.system import locks
from noughts.views.pages import class_files, feedback


@dataclass(frozen=True)
class Options:
    """The options of `noughts grade`."""

    rubric: Path | None = None
    single: bool = False
    student: str = ""
    regrade: bool = False
    gradebook: Path | None = None
    column: str = ""
    jobs: int | None = None
    memory: int = MEMORY


def grade(
    sources: Sequence[str], folder: Path, options: Options, on_progress: Progress = lambda *_: None
) -> GradingRun:
    """Grade the work that is new or changed, and bring every file in the folder up to date."""
    to_import, results = folder / "gradebook.csv", folder / "results.json"
    gradebook, rubric = _gradebook(options, to_import), rubrics.read(options.rubric)
    functions = rubric.functions if all(rubric.functions) else []
    entries = gather(sources, options.single or bool(options.student), functions)
    with locks.locked(folder, partial(say, f"Waiting for another run in {folder} to end…")):
        graded = csv_files.read(folder / "grades.csv", [])
        if not (options.regrade and len(entries) >= sum(bool(row.get("name")) for row in graded)):
            rubric = rubric.as_begun_in(folder)
        run = GradingRun(folder, rubric, options.memory, feedback.publish)
        if options.student:
            if len(entries) > 1:
                raise NoughtsError("--student takes one file, folder or zip.")
            entries[0].name, entries[0].id = run.sheet.student(options.student)
            entries[0].is_singled_out = True
        if run.sheet.rows:  # however this run ends, an earlier file to import would be stale
            to_import.unlink(missing_ok=True)
        # Gradescope may end the run at any moment, and then reads the results so far.
        on_mark = partial(feedback.write_results, folder=folder) if options.single else None
        again = options.regrade or (options.single and bool(entries[0].problem))
        try:
            grader = Grader(rubric, options.memory, on_mark)
            run.grade(entries, grader, again, options.jobs, on_progress)
        except SetupError as error:
            advice = "Mend that, and the same command goes on from here."
            raise SetupError(
                f"{error}\nGrading has stopped, and no mark is changed. {advice}"
            ) from error
        run.enter()
        columns = sorted(rubric.columns, key=rubric.manual_columns.__contains__)
        for student in run.students:
            feedback.correct(student, columns, folder / student.folder)
        if len(entries) == 1 and (options.single or len(run.students) == 1):
            record = run.submissions[0].record
            if record and is_file(own := folder / record.folder / results.name):
                write_atomically(results, own.read_bytes())
        else:
            results.unlink(missing_ok=True)
        if len(run.students) > 1 or not options.single:
            pairs = _similar_pairs(run, folder, rubric.handout)
            class_files.publish(folder, rubric, run.students, pairs)
        if gradebook:
            run.warnings += gradebook.write(to_import, run.students, sum(rubric.columns.values()))
            run.warnings += class_files.advice_on_feedback(run.students)
        elif any(account.platform == MOODLE for entry in entries for account in entry.accounts):
            run.warnings.append(f"To import the grades, give --gradebook. {TURN_IT_ON}")
    return run


def _gradebook(options: Options, to_import: Path) -> Gradebook | None:
    if not (path := options.gradebook):
        if options.column:
            raise NoughtsError("--column names an assignment in the file that --gradebook gives.")
        return None
    export = Export.read(path)
    if is_file(to_import) and path.samefile(to_import):
        raise NoughtsError(f"This run would replace {path}. Give an export that is kept elsewhere.")
    if is_canvas(export):
        return CanvasGradebook(export, options.column)
    if is_moodle(export):
        return MoodleGradebook(export, options.column)
    raise NoughtsError(
        f"{path} is neither Canvas's export, which has the headings Student and ID in its first "
        f"row, nor Moodle's grading worksheet. {TURN_IT_ON}"
    )


def _similar_pairs(run: GradingRun, folder: Path, handout: Path | None) -> list[similarity.Pair]:
    readable = (one for one in run.submissions if not one.keeps_its_grade)
    fresh = {one.key: similarity.fingerprints(one.entry) for one in readable}
    known = similarity.remembered(folder / "fingerprints.json", fresh)
    by_name = {one.name: known.get(one.key, []) for one in run.students}
    return similarity.closest_pairs(by_name, similarity.handed_out(handout, by_name.values()))
