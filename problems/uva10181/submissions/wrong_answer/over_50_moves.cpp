// Mistake: best-first search with a heavy weight finds a path at once, but nothing keeps it within
// 50 moves.
#include <cstdlib>
#include <iostream>
#include <map>
#include <set>
#include <string>

using Board = std::string; // a byte for each tile

static int manhattan(const Board &board)
{
    int sum = 0;
    for (int i = 0; i < 16; i++)
        if (board[i])
            sum += std::abs(i / 4 - (board[i] - 1) / 4) + std::abs(i % 4 - (board[i] - 1) % 4);
    return sum;
}

static bool solvable(const Board &board)
{
    std::size_t parity = board.find('\0') / 4;
    for (int i = 0; i < 16; i++)
        for (int j = 0; j < i; j++)
            parity += board[i] && board[j] > board[i];
    return parity % 2 == 1;
}

static std::string solve(Board board)
{
    std::multimap<std::size_t, std::pair<Board, std::string>> open;
    std::set<Board> seen{board};
    std::string path;
    while (manhattan(board) > 0) {
        int blank = int(board.find('\0'));
        for (auto [letter, step] : {std::pair{'U', -4}, {'D', 4}, {'L', -1}, {'R', 1}}) {
            int cell = blank + step;
            if (cell < 0 || cell > 15 || (cell / 4 != blank / 4 && cell % 4 != blank % 4))
                continue;
            Board child = board;
            std::swap(child[blank], child[cell]);
            if (seen.insert(child).second)
                open.insert({path.size() + 5 * manhattan(child), {child, path + letter}});
        }
        board = open.begin()->second.first;
        path = open.begin()->second.second;
        open.erase(open.begin());
    }
    return path;
}

int main()
{
    int cases = 0;
    for (std::cin >> cases; cases > 0; cases--) {
        Board board;
        for (int tile; board.size() < 16 && std::cin >> tile;)
            board += char(tile);
        std::cout << (solvable(board) ? solve(board) : "This puzzle is not solvable.") << '\n';
    }
}
