"""What noughts needs from Python and the machine: threads, time limits, streams and resources."""
