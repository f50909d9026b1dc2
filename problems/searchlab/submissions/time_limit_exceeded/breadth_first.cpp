// Breadth-first search, a layer at a time: enough for the group breadth-first and no other.
#include <iostream>
#include <sstream>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

namespace
{

// A board has a letter for each tile, from 'a' for 1, and 'x' for the blank.
std::string solve(const std::string &start)
{
    std::unordered_set<std::string> seen{start};
    std::vector<std::pair<std::string, std::string>> layer{{start, ""}}, next;
    for (;; layer.swap(next), next.clear()) {
        for (auto &[board, path] : layer) {
            if (board == "abcdefghijklmnox")
                return path;
            int blank = static_cast<int>(board.find('x'));
            const int cells[] = {blank - 4, blank + 4, blank % 4 > 0 ? blank - 1 : -1,
                                 blank % 4 < 3 ? blank + 1 : -1};
            for (int move = 0; move < 4; move++) {
                if (cells[move] < 0 || cells[move] > 15)
                    continue;
                std::string child = board;
                std::swap(child[blank], child[cells[move]]);
                if (seen.insert(child).second)
                    next.emplace_back(child, path + "udlr"[move]);
            }
        }
    }
}

} // namespace

int main()
{
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream words(line);
        std::string board;
        for (std::string word; words >> word;)
            board += word == "x" ? 'x' : static_cast<char>('a' + std::stoi(word) - 1);
        std::cout << solve(board) << '\n';
    }
}
