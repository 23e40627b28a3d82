"""One student's work, or one bot that was entered by name."""

from dataclasses import dataclass, field

from noughts.core.errors import NoughtsError, SetupError
from noughts.core.wording import listed
from noughts.loading import notebooks
from noughts.loading.programs import MOST_BYTES, SUFFIXES
from noughts.runners.bundle import BotBundle
from noughts.submissions import canvas, layout, programs, unpacking
from noughts.submissions.unpacking import EMPTY, File, Refused
from noughts.submissions.upload import Account, Student


@dataclass
class Entry:
    name: str
    id: str = ""  # the student's id on the platform
    accounts: tuple[Account, ...] = ()  # empty unless the work came from a platform
    files: list[File] = field(default_factory=list, repr=False)  # as they were handed in
    has_main_file: bool = False  # the first file is the program, and the others are its helpers
    wanted: str = ""  # the end of the main file's spec, as `::name:options`
    classmates: list[str] = field(default_factory=list)  # other students' files that it imports
    is_singled_out: bool = False  # the teacher named this file or this student

    # `unpack` fills these in.
    contents: list[File] = field(default_factory=list, repr=False)  # the readable files, unzipped
    unreadable: list[str] = field(default_factory=list)  # a sentence for each unreadable file
    problem: str = ""  # why the entry has no program, or cannot play in a tournament

    # The bot that a tournament plays. An entry that was given by name has one from the start.
    bundle: BotBundle | None = None

    @classmethod
    def of(cls, student: Student, files: list[File] | None = None) -> "Entry":
        return cls(student.name, student.id, student.accounts, files or [])

    @property
    def is_missing(self) -> bool:
        """Return whether the student handed in nothing at all."""
        return not (self.bundle or self.contents or self.unreadable)

    @property
    def late(self) -> bool | None:
        """Return whether the platform marks the work as late, or None if it does not say."""
        return max((file.late for file in self.files if file.late is not None), default=None)

    @property
    def prefix(self) -> str:
        """Return the prefix that the platform added to the name of the student's latest file."""
        latest = max(self.files, key=lambda file: (file.attempt, file.upload), default=None)
        return latest.prefix if latest else ""

    def unpack(self) -> None:
        """Open the student's zips, and note which files cannot be read."""
        named = canvas.under_first_names(self.files)
        has_zips = any(file.suffix == ".zip" for file in named)
        users = programs.among(named) if has_zips else []
        # A zip that one of the programs opens is data, and stays a zip.
        unzipped = unpacking.flattened(named, lambda name: any(u.needs(name) for u in users))
        try:
            for file in unpacking.limited(unzipped, "The submission", MOST_BYTES):
                if not (problem := _problem_with(file)):
                    self.contents.append(file)
                elif not file.is_empty_folder:
                    self.unreadable.append(problem)
        except Refused as refusal:
            self.unreadable.append(str(refusal))
        if self.has_main_file and (problem := _problem_with(self.files[0])):
            self.problem = problem
        elif not (self.has_main_file or _has_a_program(self.contents)):
            names = listed((file.name for file in self.contents), ", ", 5)
            no_program = f"It has no program, only {names}." if names else EMPTY
            self.problem = self.unreadable[0] if self.unreadable else no_program

    def bundled(self, main: File, wanted: str) -> BotBundle:
        """Return a bundle that runs `main` among the student's other files."""
        main, found = canvas.as_latest_version(main, self.contents)
        path, contents = layout.contents(main, found)
        cells = notebooks.cells_of(path, contents[path])
        return BotBundle(self.name, path + wanted, files=contents, cells=cells)


def _has_a_program(files: list[File]) -> bool:
    return any(file.suffix in SUFFIXES for file in files) or bool(programs.outside_among(files))


def _problem_with(file: File) -> str:
    if file.problem:
        return file.problem
    try:
        content = file.read()
        if file.suffix == ".ipynb":
            notebooks.cells_of(file.name, content)
    except NoughtsError as error:
        if isinstance(error, SetupError):
            raise
        return str(error)
    return ""
