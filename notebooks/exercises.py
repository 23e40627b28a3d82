"""For a lesson that says `from exercises import verify`. It is the same as `noughts.verify`."""

from noughts import verify

__all__ = ["verify"]
