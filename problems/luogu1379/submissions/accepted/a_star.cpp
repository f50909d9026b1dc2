// A* with the Manhattan distance. It is consistent, so a board is final when it leaves the queue.
#include <cstdlib>
#include <iostream>
#include <queue>
#include <string>
#include <unordered_set>

static const std::string goal = "123804765";

static int apart(int a, int b)
{
    return std::abs(a / 3 - b / 3) + std::abs(a % 3 - b % 3);
}

struct Node {
    std::string board;
    int depth, cost;

    Node(const std::string &tiles, int moves) : board(tiles), depth(moves), cost(moves)
    {
        for (int cell = 0; cell < 9; cell++)
            if (board[cell] != '0')
                cost += apart(cell, int(goal.find(board[cell])));
    }

    bool operator<(const Node &other) const
    {
        return cost != other.cost ? cost > other.cost : depth < other.depth;
    }
};

int main()
{
    std::string start;
    std::cin >> start;
    std::priority_queue<Node> open;
    std::unordered_set<std::string> closed;
    open.emplace(start, 0);
    while (open.top().board != goal) {
        Node node = open.top();
        open.pop();
        if (!closed.insert(node.board).second)
            continue;
        int blank = int(node.board.find('0'));
        for (int cell = 0; cell < 9; cell++)
            if (apart(cell, blank) == 1) {
                std::string child = node.board;
                std::swap(child[blank], child[cell]);
                open.emplace(child, node.depth + 1);
            }
    }
    std::cout << open.top().depth << '\n';
}
