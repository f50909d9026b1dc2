import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;
import javafx.util.Pair;

/** Breadth-first search with a queue of boards and their depths. */
class Solution {
    private static final int[][] NEIGHBOURS = {
        {1, 3}, {0, 2, 4}, {1, 5}, {0, 4}, {1, 3, 5}, {2, 4},
    };

    public int slidingPuzzle(int[][] board) {
        String start = "";
        for (int cell = 0; cell < 6; cell++) {
            start += board[cell / 3][cell % 3];
        }
        Queue<Pair<String, Integer>> queue = new ArrayDeque<>();
        Set<String> seen = new HashSet<>();
        queue.add(new Pair<>(start, 0));
        seen.add(start);
        while (!queue.isEmpty()) {
            Pair<String, Integer> next = queue.remove();
            if (next.getKey().equals("123450")) {
                return next.getValue();
            }
            int blank = next.getKey().indexOf('0');
            for (int cell : NEIGHBOURS[blank]) {
                char[] tiles = next.getKey().toCharArray();
                tiles[blank] = tiles[cell];
                tiles[cell] = '0';
                String child = new String(tiles);
                if (seen.add(child)) {
                    queue.add(new Pair<>(child, next.getValue() + 1));
                }
            }
        }
        return -1;
    }
}
