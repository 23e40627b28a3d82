"""`check` and `verify`: judge a function, and show the simplest case where it goes wrong."""

from typing import Any

from noughts.core.arguments import checked
from noughts.core.progress import Progress
from noughts.core.time_control import ClockLike, TimeControl
from noughts.core.wording import quoted
from noughts.judge.report import Finding, Report
from noughts.loading.bots import BotLike, config_for, function_for
from noughts.loading.variants import VariantLike, require_unfinished, set_up
from noughts.plugins.built_in import CLASSIC
from noughts.plugins.registry import name_of, registry


@checked
def check(
    bot: BotLike,
    variant: VariantLike = CLASSIC,
    expect: str = "perfect",
    seconds: float | None = None,
    seed: int = 0,
    *,
    clock: ClockLike = None,
    memory: int = 1024,
    on_progress: Progress | None = None,
    **settings: Any,
) -> Report:
    """Check a bot or another function, in a separate process.

    Args:
        bot: The bot or function to check.
        variant: The game to check it on.
        expect: The name of the check. "perfect" asks for a best move, and "legal" only for a legal
            move in time. `noughts list` shows the other checks.
        seconds: The time for each move.
        seed: Fixes all random choices.
        clock: Each side's seconds for the whole game and those added after a move, as "60+1".
        memory: The limit for the bot, in MB.
        on_progress: Called with the amount of work done and the total.
        settings: The check's own settings, such as `opponent`, `games` and `score` for "match".

    Returns:
        A report, with `passed`, `message` and `findings`.
    """
    # These bring in psutil and subprocess, which `import noughts` should not wait for.
    from noughts.judge import catalogue
    from noughts.judge.run import judge
    from noughts.judge.session import Terms
    from noughts.loading import files
    from noughts.runners.bundle import bundle_for

    located = files.split(bot)
    entry = catalogue.find(expect, (located[1] or "") if located else name_of(bot))
    made = catalogue.make(entry, {name: one for name, one in settings.items() if one is not None})
    terms = Terms(set_up(variant), seconds, seed, memory, control=TimeControl.read(clock))
    require_unfinished(terms.setup.opening)
    made.require_suitable(terms)
    return judge(made, bundle_for(bot, made.judges_a_bot), terms, on_progress)


def verify(name: object, answer: object = None) -> Report:
    """Try an answer to an exercise.

    The answer runs in this process, so it can use a notebook's names.

    Args:
        name: The name of the exercise, or of any other check. If your function has the exercise's
            name, give the function alone: `verify(careful)`.
        answer: Your answer.

    Returns:
        A report, with `passed` and `message`.
    """
    from noughts.judge import catalogue
    from noughts.judge.run import judge
    from noughts.judge.session import Terms
    from noughts.runners.bundle import BotBundle

    if answer is None and not isinstance(name, str):
        name, answer = getattr(name, "__name__", None), name
        if name not in catalogue.exercises():
            return _not_yet("Give verify the function itself, under the exercise's name for it.")
    others = registry.catalogue(checks=True).entries["check"]
    is_other = name not in catalogue.exercises() and str(name) in others
    made = catalogue.make(
        others[str(name)] if is_other else catalogue.exercise_among(str(name)), {}
    )
    if not callable(answer):
        return _not_yet(f"Give verify the function itself, and not {quoted(answer)}.")
    config = (config_for if made.judges_a_bot else function_for)(answer)
    bundle = BotBundle(config.name, config=config)
    report = judge(made, bundle, Terms(set_up(CLASSIC), is_isolated=False))
    report.is_brief = True
    return report


def _not_yet(message: str) -> Report:
    return Report("verify", "before any call", [Finding(message)], is_brief=True)
