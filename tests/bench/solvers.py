"""The solver of make_class.py in the other languages that classes use, for class.yaml."""

CPP = """// %(name)s
#include <iostream>
#include <string>
std::string board(9, ' '), path;
bool search(int blank, int left) {
    if (left == 0) return board == "12345678x";
    int targets[] = {blank - 3, blank + 3, blank %% 3 ? blank - 1 : -1,
                     blank %% 3 < 2 ? blank + 1 : -1};
    for (int move = 0; move < 4; move++) {
        int to = targets[move];
        if (to < 0 || to > 8 || (!path.empty() && path.back() == "udlr"[move ^ 1])) continue;
        std::swap(board[blank], board[to]), path += "udlr"[move];
        if (search(to, left - 1)) return true;
        std::swap(board[blank], board[to]), path.pop_back();
    }
    return false;
}
int main() {
    for (char &tile : board) std::cin >> tile;
    int length = 0;
    while (!search(board.find('x'), length)) length++;
    if (length == 0) { %(on_solved_board)s }
    std::cout << path << std::endl;
}
"""

PYTHON = """# %(name)s
from collections import deque

start = "".join(input().split())
paths = {start: ""}
queue = deque([start])
while "12345678x" not in paths:
    board = queue.popleft()
    blank = board.index("x")
    for letter, to in zip("udlr", (blank - 3, blank + 3, blank - 1, blank + 1)):
        if 0 <= to < 9 and (to // 3 == blank // 3 or to %% 3 == blank %% 3):
            tiles = list(board)
            tiles[blank], tiles[to] = tiles[to], "x"
            after = "".join(tiles)
            if after not in paths:
                paths[after] = paths[board] + letter
                queue.append(after)
if len(paths) == 1:
    pass; %(on_solved_board)s
print(paths["12345678x"])
"""

JAVA = """// %(name)s
import java.util.*;

class Main {
    public static void main(String[] arguments) {
        String start = new Scanner(System.in).nextLine().replace(" ", "");
        Map<String, String> paths = new HashMap<>();
        Queue<String> queue = new ArrayDeque<>();
        paths.put(start, "");
        for (queue.add(start); !paths.containsKey("12345678x"); ) {
            String board = queue.remove();
            int blank = board.indexOf('x');
            int[] targets = {blank - 3, blank + 3, blank - 1, blank + 1};
            for (int move = 0; move < 4; move++) {
                int to = targets[move];
                if (to < 0 || to > 8 || (to / 3 != blank / 3 && to %% 3 != blank %% 3)) continue;
                char[] tiles = board.toCharArray();
                tiles[blank] = tiles[to];
                tiles[to] = 'x';
                String after = new String(tiles);
                if (paths.putIfAbsent(after, paths.get(board) + "udlr".charAt(move)) == null)
                    queue.add(after);
            }
        }
        if (paths.size() == 1) { %(on_solved_board)s }
        System.out.println(paths.get("12345678x"));
    }
}
"""
