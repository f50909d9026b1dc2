// Breadth-first search, one layer at a time. The prelude supplies the headers.
class Solution
{
  public:
    int slidingPuzzle(vector<vector<int>> &board)
    {
        const vector<vector<int>> neighbours = {{1, 3}, {0, 2, 4}, {1, 5},
                                                {0, 4}, {1, 3, 5}, {2, 4}};
        string start;
        for (const auto &row : board)
            for (int tile : row)
                start += to_string(tile);
        unordered_set<string> seen = {start};
        vector<string> layer = {start};
        for (int moves = 0; !layer.empty(); moves++) {
            vector<string> following;
            for (const string &state : layer) {
                if (state == "123450")
                    return moves;
                size_t blank = state.find('0');
                for (int cell : neighbours[blank]) {
                    string child = state;
                    swap(child[blank], child[cell]);
                    if (seen.insert(child).second)
                        following.push_back(child);
                }
            }
            layer = following;
        }
        return -1;
    }
};
