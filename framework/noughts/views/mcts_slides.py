"""Slides of one simulation of Monte Carlo tree search."""

from typing import Any

from noughts.core.display import FilePath
from noughts.exams import monte_carlo
from noughts.exams.monte_carlo import Playout, Tally
from noughts.views import media
from noughts.views.pictures import files, phases
from noughts.views.pictures.sketch import beside


class MctsSlides:
    """Slides of the four phases of an MCTS simulation. `sentences` describes each phase."""

    def __init__(self, root: Tally, playout: Playout, exploration: float, is_score: bool) -> None:
        steps = list(monte_carlo.phases(root, playout, exploration, is_score))
        self.sentences = [f"{step.title}: {step.sentence}" for step in steps]
        self._slides = phases.slides(steps, exploration, is_score)
        self._whole = beside(*self._slides, width=2 * self._slides[0].width + 1)

    def save(self, path: FilePath, *, slide: bool = False, colour: bool = True) -> None:
        """Save all four phases as one picture in the file `path`.

        `slide` formats it for a slide, and `colour=False` draws it in black and white.
        """
        files.save(self._whole, path, slide, colour)

    def save_steps(self, path: FilePath, *, slide: bool = False, colour: bool = True) -> None:
        """Save one picture for each phase, with the same options as `save`.

        A PDF or .tex `path` gets a page for each phase. SVG and PNG files are numbered.
        """
        files.save_all(self._slides, path, slide, colour)

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        bundle = media.image(self._whole, repr(self))
        bundle["text/html"] = media.page(self._whole, bundle)
        return bundle, bundle.pop("metadata")

    def __repr__(self) -> str:
        return "\n".join(self.sentences)
