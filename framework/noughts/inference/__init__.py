"""Works out how to call an ordinary tic-tac-toe program. Its one output is an adapter's code."""
