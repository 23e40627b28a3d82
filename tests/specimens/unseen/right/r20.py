WIN, DRAW, LOSS = 1, 0, -1
PREFERENCE = ["b2", "a1", "c1", "a3", "c3", "b1", "a2", "c2", "b3"]

_cache = {}


def remember(fn):
    def wrapper(state, hero):
        if (state, hero) not in _cache:
            _cache[state, hero] = fn(state, hero)
        return _cache[state, hero]
    return wrapper


def ordered(state):
    return sorted(state.legal_moves, key=PREFERENCE.index)


@remember
def my_turn(state, hero):
    if state.is_over:
        return state.utility(hero)
    result = LOSS
    for move in ordered(state):
        result = max(result, opponent_turn(state.play(move), hero))
        if result >= WIN:
            break
    return result


@remember
def opponent_turn(state, hero):
    if state.is_over:
        return state.utility(hero)
    result = WIN
    for move in ordered(state):
        result = min(result, my_turn(state.play(move), hero))
        if result <= LOSS:
            break
    return result


def choose(state):
    groups = {WIN: [], DRAW: [], LOSS: []}
    for move in ordered(state):
        groups[opponent_turn(state.play(move), state.player)].append(move)
    return (groups[WIN] or groups[DRAW] or groups[LOSS])[0]
