"""Sicily 1151, by one breadth-first search."""

import sys

MOVES = {"A": "45670123", "B": "30127456", "C": "05134627"}

paths = {"12348765": ""}
boards = list(paths)
for board in boards:
    for name, cells in MOVES.items():
        child = "".join(board[int(cell)] for cell in cells)
        if child not in paths:
            paths[child] = paths[board] + name
            boards.append(child)

words = sys.stdin.read().split()
while words[0] != "-1":
    limit, path = int(words[0]), paths["".join(words[1:9])]
    print(f"{len(path)} {path}" if len(path) <= limit else -1)
    del words[:9]
