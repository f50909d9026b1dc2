"""Mistake: a step of 1 is checked only against the ends of the string, so the blank can leave one
row at its edge and enter the next."""


def neighbours(board: str) -> list[str]:
    blank = board.index("x")
    tiles = [board[cell] for cell in (blank - 3, blank - 1, blank + 1, blank + 3) if 0 <= cell < 9]
    return [board.translate({ord("x"): tile, ord(tile): "x"}) for tile in tiles]


def distance(start: str) -> int:
    """Breadth-first search from both ends in turn."""
    tiles = start.replace("x", "")
    if sum(a > b for i, a in enumerate(tiles) for b in tiles[i:]) % 2:
        return -1
    near, far = {start}, {"12345678x"}
    behind_near: set[str] = set()
    behind_far: set[str] = set()
    moves = 0
    while near.isdisjoint(far):
        beyond = {child for board in near for child in neighbours(board)} - behind_near
        near, behind_near, far, behind_far = far, behind_far, beyond, near
        moves += 1
    return moves


print(distance("".join(input().split())))
