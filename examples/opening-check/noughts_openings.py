from dataclasses import dataclass

import noughts
from noughts.checks import Check, Criterion, Finding


@dataclass
class Openings(Check):
    """A bot that answers each of the first player's openings without losing."""

    openings: str = "a1 b1 b2"  # a setting, which a rubric's part may change

    def run(self, session):
        criteria, findings = [], []
        for opening in self.openings.split():
            state = noughts.position(session.opening, moves=[opening])
            move = session.move([opening])  # the student's bot runs in a process of its own
            value = -noughts.solve(noughts.position(state, moves=[move])).value
            holds = value == noughts.solve(state).value
            criteria.append(Criterion(f"It answers {opening} well", holds))
            if not holds:
                message = f"After {opening} it plays {move}, which gives up the result."
                hint = "What does the opponent threaten two moves later?"
                findings.append(Finding(message, state=state, played=move, hint=hint))
        return session.report("in its first move as player 2", *findings, criteria=criteria)


@noughts.hookimpl
def noughts_checks():
    return {"openings": Openings}
