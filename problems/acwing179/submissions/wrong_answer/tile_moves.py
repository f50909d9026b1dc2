"""Mistake: each letter names the way the tile slides, which is opposite to the blank's move."""

GOAL = "12345678x"
STEPS = {"d": -3, "u": 3, "r": -1, "l": 1}
OPPOSITE = str.maketrans("udlr", "durl")


def grow(layer: list[str], paths: dict[str, str]) -> list[str]:
    """The boards that are one move beyond `layer`."""
    beyond = []
    for board in layer:
        blank = board.index("x")
        for letter, step in STEPS.items():
            cell = blank + step
            if 0 <= cell < 9 and (abs(step) == 3 or cell // 3 == blank // 3):
                tile = board[cell]
                child = board.replace(tile, "?").replace("x", tile).replace("?", "x")
                if child not in paths:
                    paths[child] = paths[board] + letter
                    beyond.append(child)
    return beyond


def solve(start: str) -> str:
    """Breadth-first search from both ends. No board needs more than 31 moves."""
    paths = [{start: ""}, {GOAL: ""}]
    layers = [[start], [GOAL]]
    for depth in range(32):
        side = depth % 2
        for board in layers[side]:
            if board in paths[1 - side]:
                return paths[0][board] + paths[1][board][::-1].translate(OPPOSITE)
        layers[side] = grow(layers[side], paths[side])
    return "unsolvable"


print(solve("".join(input().split())))
