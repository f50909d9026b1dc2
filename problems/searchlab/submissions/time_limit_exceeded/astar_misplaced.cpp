// A* that counts misplaced tiles: enough for the group astar, and far too slow for heuristic.
#include <cstdint>
#include <iostream>
#include <string>
#include <unordered_map>
#include <vector>

namespace
{

using Board = std::uint64_t; // four bits for each cell
constexpr Board goal = 0x0fedcba987654321;

struct Node {
    Board board;
    int blank;
    std::string path;
};

Board tile(Board board, int cell)
{
    return board >> (4 * cell) & 15;
}

std::size_t misplaced(Board board)
{
    std::size_t count = 0;
    for (int cell = 0; cell < 16; cell++)
        count += tile(board, cell) != 0 && tile(board, cell) != tile(goal, cell);
    return count;
}

std::string solve(const Node &start)
{
    std::vector<std::vector<Node>> frontier(64); // by f
    std::unordered_map<Board, std::size_t> best{{start.board, 0}};
    frontier[0].push_back(start);
    for (std::size_t f = 0;;) {
        while (frontier[f].empty())
            f++;
        Node node = frontier[f].back();
        frontier[f].pop_back();
        if (node.board == goal)
            return node.path;
        if (node.path.size() > best[node.board])
            continue;
        for (char move : {'u', 'd', 'l', 'r'}) {
            int row = node.blank / 4 + (move == 'd') - (move == 'u');
            int column = node.blank % 4 + (move == 'r') - (move == 'l'), cell = row * 4 + column;
            if (row < 0 || row > 3 || column < 0 || column > 3)
                continue;
            Board moved = tile(node.board, cell);
            Board child = node.board - (moved << (4 * cell)) + (moved << (4 * node.blank));
            std::size_t g = node.path.size() + 1;
            auto [known, is_new] = best.try_emplace(child, g);
            if (is_new || g < known->second) {
                known->second = g;
                frontier[g + misplaced(child)].push_back({child, cell, node.path + move});
            }
        }
    }
}

} // namespace

int main()
{
    Node start{};
    int cell = 0;
    for (std::string word; std::cin >> word;) {
        if (word == "x")
            start.blank = cell;
        else
            start.board |= std::stoull(word) << (4 * cell);
        if (++cell == 16) {
            std::cout << solve(start) << '\n';
            start = {};
            cell = 0;
        }
    }
}
