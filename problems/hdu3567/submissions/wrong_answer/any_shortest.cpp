// Mistake: breadth-first search from both ends stops where the two first meet. That path is a
// shortest one, but not always the alphabetically first.
#include <iostream>
#include <string>
#include <unordered_map>
#include <vector>

struct Side {
    std::unordered_map<std::string, std::string> paths;
    std::vector<std::string> layer;
    bool from_goal;

    Side(const std::string &root, bool backward)
        : paths{{root, ""}}, layer{root}, from_goal(backward)
    {
    }

    void grow()
    {
        std::vector<std::string> next;
        for (const std::string &board : layer) {
            int x = int(board.find('X'));
            const int cells[4] = {x + 3, x % 3 ? x - 1 : -1, x % 3 < 2 ? x + 1 : -1, x - 3};
            for (int i = 0; i < 4; i++) {
                if (cells[i] < 0 || cells[i] > 8)
                    continue;
                std::string child = board, path = paths[board];
                std::swap(child[x], child[cells[i]]);
                if (paths.emplace(child, from_goal ? "urld"[i] + path : path + "dlru"[i]).second)
                    next.push_back(child);
            }
        }
        layer.swap(next);
    }
};

static std::string solve(Side forward, Side backward)
{
    for (bool turn = true;; turn = !turn) {
        for (const std::string &board : backward.layer)
            if (forward.paths.count(board))
                return forward.paths[board] + backward.paths[board];
        (turn ? forward : backward).grow();
    }
}

int main()
{
    int cases = 0;
    std::cin >> cases;
    for (int number = 1; number <= cases; number++) {
        std::string start, goal;
        std::cin >> start >> goal;
        std::string path = solve({start, false}, {goal, true});
        std::cout << "Case " << number << ": " << path.size() << '\n' << path << '\n';
    }
}
