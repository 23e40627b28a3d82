"""OpenSpiel's games, and its actions for each of our moves."""

LETTERS = "abcdefghijklmnopqrs"


def flat_moves(width):
    def moves(peer):
        return {f"{LETTERS[a % width]}{a // width + 1}": [a] for a in peer.legal_actions()}

    return moves


def named_moves(peer):
    return {peer.action_to_string(action): [action] for action in peer.legal_actions()}


def cube_moves(peer):
    return {f"{a // 16 + 1}{LETTERS[a % 4]}{a // 4 % 4 + 1}": [a] for a in peer.legal_actions()}


def ultimate_moves(peer):
    """OpenSpiel makes a free move in two actions: the board, then the cell."""
    moves = {}
    for action in peer.legal_actions():
        text = peer.action_to_string(action)
        if text.startswith("Choose"):
            moves |= {
                name: [action, *rest] for name, rest in ultimate_moves(peer.child(action)).items()
            }
        else:
            board = int(text.split(":")[0].split()[-1])
            column, row = board % 3 * 3 + action % 3, board // 3 * 3 + action // 3
            moves[f"{LETTERS[column]}{row + 1}"] = [action]
    return moves


PEERS = {
    "classic": ("tic_tac_toe", flat_moves(3)),
    "misere": ("misere(game=tic_tac_toe())", flat_moves(3)),
    "3d": ("gomoku(size=4,dims=3,connect=4)", cube_moves),
    "ultimate": ("ultimate_tic_tac_toe", ultimate_moves),
    "classic:size=15": ("gomoku", flat_moves(15)),
}
