"""`verify`: judge the answer to one of the course's exercises."""

from noughts.core.errors import NoughtsError
from noughts.core.wording import quoted, suggestion
from noughts.judge.verdict import NotYet, Verdict
from noughts.runners.seeding import GlobalGenerators


def verify(name: object, answer: object = None) -> Verdict:
    """Try an answer to the exercise of this name. The verdict has `passed` and a `message`.

    A function that bears the exercise's name may be given alone: `verify(careful)`.
    """
    # Only the course needs these, so `import noughts` does not wait for them.
    from noughts.judge.attempt import Attempt
    from noughts_exercises.catalogue import EXERCISES

    if answer is None and not isinstance(name, str):
        name, answer = getattr(name, "__name__", None), name
        if name not in EXERCISES:
            return Verdict(
                False, "Give verify the function itself, under the exercise's name for it."
            )
    if not isinstance(name, str) or name not in EXERCISES:
        hint = suggestion(str(name), EXERCISES)
        raise NoughtsError(f"No exercise is called {quoted(name)}. {hint}")
    if not callable(answer):
        return Verdict(False, f"Give verify the function itself, and not {quoted(answer)}.")
    try:
        with GlobalGenerators(0).active():  # so that an answer always gets the same verdict
            return Verdict(True, Attempt(answer).put_to(EXERCISES[name]))
    except NotYet as fault:
        return Verdict(False, str(fault))
