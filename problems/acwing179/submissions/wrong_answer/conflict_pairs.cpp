// Mistake: A* adds 2 for every reversed pair in a line. Three reversed tiles make three pairs but
// cost only 4 extra moves, so on a very few boards the path is too long.
#include <cstdlib>
#include <iostream>
#include <queue>
#include <string>
#include <tuple>
#include <unordered_map>

static int estimate(const std::string &board)
{
    int sum = 0;
    for (int a = 0; a < 9; a++) {
        if (board[a] == 'x')
            continue;
        int home = board[a] - '1';
        sum += std::abs(a / 3 - home / 3) + std::abs(a % 3 - home % 3);
        for (int b = a + 1; b < 9; b++) {
            int other = board[b] - '1';
            if (board[b] == 'x' || other > home)
                continue;
            if (a / 3 == b / 3 && home / 3 == a / 3 && other / 3 == a / 3)
                sum += 2;
            if (a % 3 == b % 3 && home % 3 == a % 3 && other % 3 == a % 3)
                sum += 2;
        }
    }
    return sum;
}

static std::string solve(const std::string &start)
{
    using Entry = std::tuple<int, std::string, std::string>; // cost, board, path
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    std::unordered_map<std::string, int> best{{start, 0}};
    open.emplace(estimate(start), start, "");
    for (;;) {
        auto [cost, board, path] = open.top();
        open.pop();
        if (board == "12345678x")
            return path;
        int blank = int(board.find('x')), depth = int(path.size()) + 1;
        for (int move = 0; move < 4; move++) {
            int row = blank / 3 + (move == 2) - (move == 0);
            int column = blank % 3 + (move == 1) - (move == 3);
            if (row < 0 || row > 2 || column < 0 || column > 2)
                continue;
            std::string child = board;
            std::swap(child[blank], child[row * 3 + column]);
            if (best.count(child) && best[child] <= depth)
                continue;
            best[child] = depth;
            open.emplace(depth + estimate(child), child, path + "urdl"[move]);
        }
    }
}

int main()
{
    std::string start;
    int inversions = 0;
    for (char symbol; std::cin >> symbol; start += symbol)
        for (char earlier : start)
            inversions += earlier != 'x' && earlier > symbol;
    std::cout << (inversions % 2 ? "unsolvable" : solve(start)) << '\n';
}
