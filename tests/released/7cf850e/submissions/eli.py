def MyBot(state)
