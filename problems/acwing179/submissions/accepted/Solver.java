package puzzle.eight;

import java.io.IOException;

/** Iterative deepening A* with the Manhattan distance. */
public final class Solver {
    private static final int SIDE = 3;
    private static final int CELLS = SIDE * SIDE;
    private static final String LETTERS = "udlr";
    private static final int[] ROW_STEPS = {-1, 1, 0, 0};
    private static final int[] COLUMN_STEPS = {0, 0, -1, 1};

    /** The blank is 0. */
    private final int[] tiles;
    private final StringBuilder path = new StringBuilder();

    private Solver(String board) {
        tiles = new int[CELLS];
        for (int cell = 0; cell < CELLS; cell++) {
            tiles[cell] = board.charAt(cell) == 'x' ? 0 : board.charAt(cell) - '0';
        }
    }

    private static int distanceHome(int tile, int cell) {
        int home = tile - 1;
        return Math.abs(home / SIDE - cell / SIDE) + Math.abs(home % SIDE - cell % SIDE);
    }

    private boolean isSolvable() {
        int inversions = 0;
        for (int i = 0; i < CELLS; i++) {
            for (int k = i + 1; k < CELLS; k++) {
                inversions += tiles[k] != 0 && tiles[k] < tiles[i] ? 1 : 0;
            }
        }
        return inversions % 2 == 0;
    }

    private boolean descend(int blank, int previous, int estimate, int budget) {
        if (estimate == 0 || estimate > budget) {
            return estimate <= budget;
        }
        for (int move = 0; move < LETTERS.length(); move++) {
            int row = blank / SIDE + ROW_STEPS[move];
            int column = blank % SIDE + COLUMN_STEPS[move];
            int next = row * SIDE + column;
            if (row < 0 || row >= SIDE || column < 0 || column >= SIDE || next == previous) {
                continue;
            }
            int tile = tiles[next];
            int change = distanceHome(tile, blank) - distanceHome(tile, next);
            tiles[blank] = tile;
            if (descend(next, blank, estimate + change, budget - 1)) {
                path.insert(0, LETTERS.charAt(move));
                return true;
            }
            tiles[next] = tile;
        }
        return false;
    }

    private String shortestPath(int blank) {
        int estimate = 0;
        for (int cell = 0; cell < CELLS; cell++) {
            estimate += cell == blank ? 0 : distanceHome(tiles[cell], cell);
        }
        // Each move changes the estimate by one, so the length has the estimate's parity.
        int budget = estimate;
        while (!descend(blank, -1, estimate, budget)) {
            budget += 2;
        }
        return path.toString();
    }

    public static void main(String[] arguments) throws IOException {
        StringBuilder board = new StringBuilder();
        for (int symbol = System.in.read(); symbol >= 0; symbol = System.in.read()) {
            if (symbol > ' ') {
                board.append((char) symbol);
            }
        }
        Solver solver = new Solver(board.toString());
        int blank = board.indexOf("x");
        System.out.println(solver.isSolvable() ? solver.shortestPath(blank) : "unsolvable");
    }
}
