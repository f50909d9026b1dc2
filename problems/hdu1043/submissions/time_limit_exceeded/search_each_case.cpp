// Mistake: a fresh breadth-first search for every case, even for unsolvable boards. That is fast
// enough for one board and far too slow for thousands.
#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

struct Node {
    std::uint64_t tiles; // four bits for each cell, the first cell lowest
    int blank, parent;
    char letter;
};

// The board's place among all 362,880.
static int rank(std::uint64_t tiles)
{
    int place = 0;
    for (int left = 9; left > 1; left--, tiles >>= 4) {
        place *= left;
        for (int later = 1; later < left; later++)
            place += (tiles >> 4 * later & 15) < (tiles & 15);
    }
    return place;
}

static std::string solve(const Node &start)
{
    std::vector<Node> nodes{start};
    std::vector<bool> seen(362880);
    seen[rank(start.tiles)] = true;
    for (int head = 0; head < int(nodes.size()); head++) {
        const Node node = nodes[head];
        if (node.tiles == 0x087654321) {
            std::string path;
            for (int i = head; i > 0; i = nodes[i].parent)
                path = nodes[i].letter + path;
            return path;
        }
        auto visit = [&](bool legal, int cell, char letter) {
            if (!legal)
                return;
            std::uint64_t tile = node.tiles >> 4 * cell & 15;
            std::uint64_t tiles = node.tiles ^ tile << 4 * cell ^ tile << 4 * node.blank;
            int place = rank(tiles);
            if (!seen[place])
                nodes.push_back({tiles, cell, head, letter});
            seen[place] = true;
        };
        visit(node.blank > 2, node.blank - 3, 'u');
        visit(node.blank < 6, node.blank + 3, 'd');
        visit(node.blank % 3 != 0, node.blank - 1, 'l');
        visit(node.blank % 3 != 2, node.blank + 1, 'r');
    }
    return "unsolvable";
}

int main()
{
    for (;;) {
        Node start{};
        for (int cell = 0; cell < 9; cell++) {
            char symbol;
            if (std::scanf(" %c", &symbol) != 1)
                return 0;
            if (symbol == 'x')
                start.blank = cell;
            else
                start.tiles |= std::uint64_t(symbol - '0') << 4 * cell;
        }
        std::puts(solve(start).c_str());
    }
}
