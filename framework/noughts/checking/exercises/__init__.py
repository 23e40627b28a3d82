"""The tests of the course's exercises. They go by what an answer does, not how it is written."""
