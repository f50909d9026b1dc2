// Prints what slidingPuzzle returns for each board. The student's prints go to standard error.
#include <unistd.h>

int main()
{
    const int answers = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    for (;;) {
        std::vector<std::vector<int>> board(2, std::vector<int>(3));
        for (auto &row : board)
            for (int &tile : row)
                if (!(std::cin >> tile))
                    return 0;
        std::unique_ptr<Solution> solution(new Solution());
        const int moves = solution->slidingPuzzle(board);
        dprintf(answers, "%d\n", moves);
    }
}
