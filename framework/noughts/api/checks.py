"""`check` and `verify`: judge a function, and show the simplest case where it goes wrong."""

from typing import Any

from noughts.core.arguments import checked
from noughts.core.progress import Progress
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
    memory: int = 1024,
    on_progress: Progress | None = None,
    **settings: Any,
) -> Report:
    """Check a bot, or another function, in a process of its own that is limited to `memory` MB.

    `expect` names the check. "legal" asks for a legal move in time. "perfect" asks for a best move:
    in every position of a small game, and in solved endgames of a large one. `noughts list` shows
    the other checks. `settings` are the check's own, such as the `opponent` of a "match".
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
    terms = Terms(set_up(variant), seconds, seed, memory)
    require_unfinished(terms.setup.opening)
    made.require_suitable(terms)
    return judge(made, bundle_for(bot, made.judges_a_bot), terms, on_progress)


def verify(name: object, answer: object = None) -> Report:
    """Try an answer to the exercise, or the check, of this name.

    The report has `passed` and a `message`. A function that has the exercise's name may be given
    alone: `verify(careful)`. The answer runs in this process, so it can use the notebook's names.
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
