// A* with the Manhattan distance.
#include <cstdlib>
#include <functional>
#include <iostream>
#include <queue>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace
{

constexpr int side = 3, cells = 9;

struct Move {
    char letter;
    int rows, columns;
};

constexpr Move moves[] = {{'u', -1, 0}, {'d', 1, 0}, {'l', 0, -1}, {'r', 0, 1}};

int estimate(const std::string &board)
{
    int sum = 0;
    for (int cell = 0; cell < cells; cell++) {
        int home = board[cell] - '1';
        if (board[cell] != 'x')
            sum += std::abs(home / side - cell / side) + std::abs(home % side - cell % side);
    }
    return sum;
}

bool is_solvable(const std::string &board)
{
    int inversions = 0;
    for (int i = 0; i < cells; i++)
        for (int k = i + 1; k < cells; k++)
            inversions += board[i] != 'x' && board[k] < board[i];
    return inversions % 2 == 0;
}

std::string shortest_path(const std::string &start)
{
    using Entry = std::pair<size_t, std::string>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<Entry>> frontier;
    std::unordered_map<std::string, std::string> paths{{start, ""}};
    for (std::string board = start; estimate(board) > 0; frontier.pop()) {
        int blank = static_cast<int>(board.find('x'));
        for (const Move &move : moves) {
            int row = blank / side + move.rows, column = blank % side + move.columns;
            if (row < 0 || row >= side || column < 0 || column >= side)
                continue;
            std::string next = board, path = paths[board] + move.letter;
            std::swap(next[blank], next[row * side + column]);
            auto known = paths.find(next);
            if (known == paths.end() || path.size() < known->second.size()) {
                paths[next] = path;
                frontier.emplace(path.size() + estimate(next), next);
            }
        }
        board = frontier.top().second;
    }
    return paths["12345678x"];
}

} // namespace

int main()
{
    std::string board(cells, ' ');
    for (char &symbol : board)
        std::cin >> symbol;
    std::cout << (is_solvable(board) ? shortest_path(board) : "unsolvable") << '\n';
}
