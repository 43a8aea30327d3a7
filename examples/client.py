"""Plays level 5 against level 3 over UOP. Usage: python3 client.py [PATH TO OUTFLANK]"""

import sys
from subprocess import PIPE, Popen


def ask(engine: Popen[str], commands: str, reply: str) -> str:
    """Sends commands, and returns the rest of the first line that starts with `reply`."""
    assert engine.stdin and engine.stdout
    print(commands, file=engine.stdin, flush=True)
    for line in engine.stdout:
        word, _, rest = line.strip().partition(" ")
        if word == reply:
            return rest
        if word == "error":
            raise RuntimeError(rest)
    raise EOFError("the engine has exited")


program = sys.argv[1] if len(sys.argv) > 1 else "outflank"
with Popen([program], stdin=PIPE, stdout=PIPE, text=True) as engine:
    ask(engine, "uop", "uopok")
    moves: list[str] = []
    while True:
        level = 5 if len(moves) % 2 == 0 else 3  # A pass is a move, so Black's are the even ones.
        position = "position startpos moves " + " ".join(moves)
        move = ask(engine, f"setoption level {level}\n{position}\ngo movetime 100", "bestmove")
        if move == "none":
            break
        moves.append(move)
    black, white = ask(engine, "query discs", "response").split()
    print(" ".join(moves), f"Black {black}, White {white}", sep="\n")
