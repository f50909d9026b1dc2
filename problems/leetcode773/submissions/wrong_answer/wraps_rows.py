"""Treats the board as one row of six, so the blank can step from the end of the top row to the
start of the bottom row."""


class Solution:
    def slidingPuzzle(self, board: list[list[int]]) -> int:
        queue = [tuple(board[0] + board[1])]
        moves = {queue[0]: 0}
        for state in queue:
            blank = state.index(0)
            for cell in blank - 3, blank + 3, blank - 1, blank + 1:
                if 0 <= cell < 6:
                    tiles = list(state)
                    tiles[blank], tiles[cell] = tiles[cell], 0
                    if tuple(tiles) not in moves:
                        moves[tuple(tiles)] = moves[state] + 1
                        queue.append(tuple(tiles))
        return moves.get((1, 2, 3, 4, 5, 0), -1)
