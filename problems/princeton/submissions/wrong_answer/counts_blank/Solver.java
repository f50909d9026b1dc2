import edu.princeton.cs.algs4.MinPQ;
import java.util.Comparator;
import java.util.LinkedList;

/** A right A* with a comparator, which refuses an unsolvable board. The mistake is in Board. */
public class Solver {
    private final LinkedList<Board> path = new LinkedList<>();

    private static class Step {
        private Board board;
        private Step from;
        private int moves;
        private int estimate;
    }

    public Solver(Board initial) {
        if (!initial.isSolvable()) {
            throw new IllegalArgumentException("the board cannot be solved");
        }
        MinPQ<Step> queue = new MinPQ<>(Comparator.comparingInt(s -> s.moves + s.estimate));
        Step step = new Step();
        step.board = initial;
        step.estimate = initial.manhattan();
        for (; step.estimate > 0; step = queue.delMin()) {
            for (Board board : step.board.neighbors()) {
                if (step.from == null || !board.sameAs(step.from.board)) {
                    Step next = new Step();
                    next.board = board;
                    next.from = step;
                    next.moves = step.moves + 1;
                    next.estimate = board.manhattan();
                    queue.insert(next);
                }
            }
        }
        for (; step != null; step = step.from) {
            path.addFirst(step.board);
        }
    }

    public int moves() {
        return path.size() - 1;
    }

    public Iterable<Board> solution() {
        return path;
    }
}
