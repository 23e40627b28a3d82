"""`noughts.check`, with the function in this process, which saves starting a worker."""

from noughts.judge import catalogue
from noughts.judge.run import judge
from noughts.judge.session import Terms
from noughts.loading.variants import set_up
from noughts.runners.bundle import bundle_for


def judged(bot, expect, variant="classic", seed=0, seconds=None, **settings):
    check = catalogue.make(catalogue.find(expect), settings)
    terms = Terms(set_up(variant), seconds, seed, is_isolated=expect == "match")
    return judge(check, bundle_for(bot, check.judges_a_bot), terms)
