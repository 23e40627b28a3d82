"""Writes the digests by which the grader recognises a copy of our own bots and solutions."""

import ast
from pathlib import Path

from noughts.judge import course_code
from noughts.loading.programs import Program
from noughts.system.course import lessons

ROOT = Path(__file__).parents[1]
STORED = Path(course_code.__file__).with_name("our_code.txt")


def digests() -> str:
    files = [*(ROOT / "bots/noughts_bots").glob("*.py"), ROOT / "solutions/answers.py"]
    modules = [ast.parse(file.read_bytes()) for file in files]
    found = {digest for one in modules for _, digest in course_code.digests_in(one.body)}
    for lesson in lessons():  # a student is given these
        statements = Program(lesson.name, lesson.read_bytes()).statements
        found -= {digest for _, digest in course_code.digests_in(statements)}
    return "".join(f"{digest}\n" for digest in sorted(found))


if __name__ == "__main__":
    STORED.write_text(digests(), "ascii")
