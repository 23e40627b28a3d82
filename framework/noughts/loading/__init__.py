"""From a spec, a file or a notebook to a bot or a variant."""
