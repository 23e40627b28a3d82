"""One interface for running a bot: in this process, or in one of its own."""
