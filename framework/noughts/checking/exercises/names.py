"""The built-in variants and bots that only the course's exercises rely on."""

MISERE, CUBE, ULTIMATE = "misere", "3d", "ultimate"
RANDOM = "random"
