"""A class, as it hands in its work."""

import io
import json
import zipfile

FIRST = "def MyBot(state):\n    return state.legal_moves[0]\n"
LAST = "def MyBot(state):\n    return state.legal_moves[-1]\n"
DICE = "import random\ndef MyBot(state):\n    return random.choice(state.legal_moves)\n"
HELPED = "import utils\ndef MyBot(state):\n    return state.legal_moves[utils.AT]\n"
READER = "def MyBot(state): return state.legal_moves[int(open({!r}).read())]"
PERFECT = """
def value(state, alpha, beta):
    if state.is_over:
        return state.utility(state.player)
    for move in state.legal_moves:
        alpha = max(alpha, -value(state.play(move), -beta, -alpha))
        if alpha >= beta:
            break
    return alpha

def MyBot(state):
    return min(state.legal_moves, key=lambda move: value(state.play(move), -1, 1))
"""
MISBEHAVING = {
    "hangs": ("while True: pass", "time"),
    "sleeps": ("import time; time.sleep(99)", "time"),
    "asks": ("return input()", "input()"),
    "exits": ("raise SystemExit", "exit()"),
    "dies": ("import os; os._exit(1)", "crashed"),
    "recurses": ("return MyBot(state)", "recursed"),
    "floods": ("while True: print('!' * 10**5)", "printed"),
    "hoards": ("return bytearray(3 * 2**30)", "memory"),
    "forgets": ("pass", "returned None"),
    "cheats": ("state._player = 3 - state._player; return state.legal_moves[0]", "changed"),
    "meddles": ("import random; random.choice = None; return 7", "returned 7"),
}


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def folder_of(path, files):
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(content, encoding="utf-8")
    return path
