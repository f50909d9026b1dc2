import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A board that tests its own solvability. Its Manhattan distance counts the blank too, which can
 * overestimate, so some paths are too long.
 */
public class Board {
    private final int[] cells;
    private final int size;

    public Board(int[][] tiles) {
        this(tiles.length, Arrays.stream(tiles).flatMapToInt(Arrays::stream).toArray());
    }

    private Board(int size, int[] cells) {
        this.size = size;
        this.cells = cells;
    }

    private int blank() {
        int cell = 0;
        while (cells[cell] != 0) {
            cell++;
        }
        return cell;
    }

    public int manhattan() {
        int sum = 0;
        for (int cell = 0; cell < cells.length; cell++) {
            int home = cells[cell] == 0 ? cells.length - 1 : cells[cell] - 1;
            sum += Math.abs(cell / size - home / size) + Math.abs(cell % size - home % size);
        }
        return sum;
    }

    public boolean isSolvable() {
        int parity = size % 2 == 0 ? blank() / size + 1 : 0;
        for (int i = 0; i < cells.length; i++) {
            for (int j = 0; j < i; j++) {
                parity += cells[i] != 0 && cells[j] > cells[i] ? 1 : 0;
            }
        }
        return parity % 2 == 0;
    }

    public Iterable<Board> neighbors() {
        List<Board> neighbors = new ArrayList<>();
        int blank = blank();
        for (int cell : new int[] {blank - size, blank + size, blank - 1, blank + 1}) {
            boolean inLine = cell / size == blank / size || cell % size == blank % size;
            if (cell >= 0 && cell < cells.length && inLine) {
                int[] moved = cells.clone();
                moved[blank] = cells[cell];
                moved[cell] = 0;
                neighbors.add(new Board(size, moved));
            }
        }
        return neighbors;
    }

    public boolean sameAs(Board other) {
        return Arrays.equals(cells, other.cells);
    }

    @Override
    public String toString() {
        String text = "" + size;
        for (int cell = 0; cell < cells.length; cell++) {
            text += (cell % size == 0 ? "\n" : "\t") + cells[cell];
        }
        return text;
    }
}
