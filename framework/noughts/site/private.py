"""Recognises, by their content, the files of a class that students must not see."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from noughts.site import formats

GRADES = "holds students' grades or feedback"
CLASS_LIST = "is a gradebook or a list of students"
RUBRIC = "is a rubric"
ANSWERS = "holds an exam's answers"
KEY = "is the key to a tournament's pseudonyms"
TOURNAMENT = "holds a tournament's results, which may name students"

BOT_SECTIONS = {"legal", "perfect", "nodes", "match"}
_RUBRIC_SETTINGS = {"variant", "seconds", "seed", "handout", "late_penalty"}
_RUBRIC_SECTION = re.compile(r"^[ \t]*\[ *(part\b.*|legal|perfect|nodes|match) *\]", re.M)
_BEGINS_AS_TOML = re.compile(r"(?:\s*#.*\n)*+\s*(\[|[\w-]+ *=)")

_HEADINGS = [
    ({"total", "out_of"}, GRADES),
    ({"name", "id", "total"}, GRADES),
    ({"first", "second", "share"}, GRADES),
    ({"pseudonym", "name"}, KEY),
    ({"student", "id"}, CLASS_LIST),
    ({"id", "section"}, CLASS_LIST),
    ({"sis user id"}, CLASS_LIST),
    ({"identifier", "grade"}, CLASS_LIST),
    ({"name", "elo_low", "elo_high"}, TOURNAMENT),
]
_JSON_KEYS = [
    ({"noughts-private"}, GRADES),
    ({"format", "students"}, GRADES),
    ({"tests", "output_format"}, GRADES),
    ({"tests", "score"}, GRADES),
    ({"variant", "seconds", "seed", "entries"}, TOURNAMENT),
    ({"variant", "seconds", "seed"}, RUBRIC),
    ({"leaves", "value", "move"}, ANSWERS),
    ({"players", "moves", "round"}, TOURNAMENT),
    ({"game", "digests"}, TOURNAMENT),
]
_TITLES = [("Feedback for ", GRADES), ("The class<", GRADES), ("Tournament: ", TOURNAMENT)]


def reason(content: bytes) -> str:
    """Return why a file is private, as words that follow "it". Return "" if it is not."""
    if content.startswith(b"%PDF"):
        pages = formats.pdf_letters(content)
        return ANSWERS if any(re.search(rb"Answer\d+1\.Thevalueis", p) for p in pages) else ""
    text = formats.text_of(content)
    if is_rubric(text):
        return RUBRIC
    if re.search(r"^\\section\*\{Answer \d+\}\s+1\. The value is", text, re.M):
        return ANSWERS
    tables = map(_of_table, formats.texts_of(content))
    return _of_json(formats.json_of(text)) or _of_page(text) or next(filter(None, tables), "")


def is_rubric(text: str) -> bool:
    """Return whether the text is a rubric, even one with a syntax error."""
    if not _BEGINS_AS_TOML.match(text):
        return False
    try:
        given = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError):
        return bool(_RUBRIC_SECTION.search(text))
    has_section = any(isinstance(given.get(name), dict) for name in ("part", *BOT_SECTIONS))
    is_only_settings = given.keys() <= _RUBRIC_SETTINGS and given.keys() & {"variant", "handout"}
    return has_section or bool(is_only_settings)


def _of_json(value: Any) -> str:
    if isinstance(value, list) and value:
        value = value[0]
    if not (isinstance(value, dict) and value):
        return ""
    if all(key.startswith(("name ", "id ")) for key in value):  # fingerprints, by student
        return GRADES
    return next((why for keys, why in _JSON_KEYS if keys <= value.keys()), "")


def _of_page(text: str) -> str:
    if not re.search(r"<body[^>]*\bnx\b", text):
        return ""
    return next((why for title, why in _TITLES if f"<title>{title}" in text), "")


def _of_table(text: str) -> str:
    rows = list(_first_rows(text))
    for row in rows:
        if why := next((why for headings, why in _HEADINGS if headings <= set(row)), ""):
            return why
    return CLASS_LIST if len(rows) > 1 and _is_a_class_list(rows[0], rows[1]) else ""


def _is_a_class_list(headings: list[str], row: list[str]) -> bool:
    """Return whether a table lists people, in any language. Moodle translates its headings."""
    has_address = any(re.fullmatch(r"[\w.+'-]+@[\w-]+\.[\w.-]+", cell) for cell in row)
    # Moodle's has "Last modified (submission)" and "Last modified (grade)", and "Participant 10".
    dates = re.search(r"\n(.+) \(.+\)\n(.*\n)*\1 \(", "\n".join(headings[:50]))
    is_a_worksheet = dates and re.fullmatch(r"\D+\d+", row[0])
    return len(headings) >= 3 and len(row) >= 3 and bool(has_address or is_a_worksheet)


def _first_rows(text: str) -> Iterator[list[str]]:
    """Yield the cells of a table's first rows. All the text in HTML or XML counts as one row."""
    if text.lstrip().startswith("<"):
        rows = [re.findall(r">([^<>]{1,40})<", text)]
    else:
        rows = [re.split(r"[,;\t|]", line) for line in text.lstrip().split("\n", 5)[:5]]
    for row in rows:
        yield [cell[:100].strip(" \"'").casefold() for cell in row]
