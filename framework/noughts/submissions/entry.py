"""One student's work, or one bot that was entered by name."""

from dataclasses import dataclass, field

from noughts.core.wording import listed
from noughts.loading import notebooks
from noughts.loading.programs import MOST_BYTES
from noughts.runners.bundle import BotBundle
from noughts.submissions import canvas, find_bot_file, programs, unpacking
from noughts.submissions.unpacking import EMPTY, File, Refused


@dataclass
class Entry:
    name: str
    id: str = ""  # the platform's
    bundle: BotBundle | None = None
    problem: str = ""  # why there is no bundle
    files: list[File] = field(default_factory=list, repr=False)
    wanted: str = ""  # the end of a spec, where the first file is known to be the bot's
    chosen: str = ""  # the file that is taken for the bot's
    passed_over: list[str] = field(default_factory=list)  # others that might have been
    is_singled_out: bool = False  # by the teacher, who gave its file or its student's name
    unreadable: list[str] = field(default_factory=list)  # a sentence for each such file
    contents: list[File] = field(default_factory=list, repr=False)  # readable, and out of any zips
    # For homework in parts: each function's own entry, whose file is the one that defines it.
    functions: "dict[str, Entry]" = field(default_factory=dict, repr=False)

    @property
    def doubt(self) -> str:
        """What a teacher should know about an entry that has a bundle."""
        others = listed(self.passed_over, " or ", 3)
        choice = [f"{self.chosen} is taken for the bot, and not {others}."] if others else []
        return " ".join(choice + self.unreadable[:3]) if self.bundle else ""

    @property
    def late(self) -> bool | None:
        """None where the platform does not say."""
        return max((file.late for file in self.files if file.late is not None), default=None)

    @property
    def prefix(self) -> str:
        """Of its latest file's name in a platform's download."""
        latest = max(self.files, key=lambda file: (file.attempt, file.upload), default=None)
        return latest.prefix if latest else ""

    def pack(self) -> BotBundle:
        """Choose the bot's file, and bundle it with the rest. Raises `NoughtsError`."""
        named = canvas.under_first_names(self.files)
        users = programs.among(named)  # a zip that one of them opens is data, and stays a zip
        unzipped = unpacking.flattened(named, lambda name: any(u.needs(name) for u in users))
        found = unpacking.limited(unzipped, "The submission", MOST_BYTES)
        found = self.contents = [*filter(None, map(self._read, found))]
        first = self.wanted and next(iter(found), None)
        try:
            main, *others = [first] if first else find_bot_file.likeliest(found)
        except find_bot_file.NoProgram:
            if self.unreadable:
                raise Refused(self.unreadable[0]) from None
            raise
        return self.bundled(main, others)

    def bundled(self, main: File, others: list[File]) -> BotBundle:
        self.chosen, *self.passed_over = ("/".join(file.parts) for file in (main, *others))
        main, found = canvas.as_latest_version(main, self.contents)
        path, contents = find_bot_file.contents(main, found)
        cells = notebooks.cells_of(path, contents[path])
        return BotBundle(self.name, path + self.wanted, files=contents, cells=cells)

    def _read(self, file: File) -> File | None:
        """The file, unless it cannot be read."""
        problem = file.problem
        try:
            file.read()
        except Refused as refusal:
            problem = problem or str(refusal)
        self.unreadable += [problem] if problem and problem != EMPTY else []
        return None if problem else file
