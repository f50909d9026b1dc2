import java.io.PrintStream;
import java.lang.reflect.Method;
import java.util.Scanner;

/** Prints what Solver finds for each board. The student's own prints go to standard error. */
public final class Driver {
    private static final String UNSOLVABLE = "No solution possible";

    private Driver() { }

    private static Board read(Scanner input) {
        int side = input.nextInt();
        int[][] tiles = new int[side][side];
        for (int cell = 0; cell < side * side; cell++) {
            tiles[cell / side][cell % side] = input.nextInt();
        }
        return new Board(tiles);
    }

    /** One edition of the course puts this method in Solver, and another in Board. */
    private static Method findSolvableTest() throws NoSuchMethodException {
        try {
            return Solver.class.getMethod("isSolvable");
        } catch (NoSuchMethodException absent) {
            return Board.class.getMethod("isSolvable");
        }
    }

    private static String solve(Board board, Method test) throws ReflectiveOperationException {
        if (test.getDeclaringClass() == Board.class && !(boolean) test.invoke(board)) {
            return UNSOLVABLE;
        }
        Solver solver = new Solver(board);
        int moves = solver.moves();
        Iterable<Board> solution = solver.solution();
        if (test.getDeclaringClass() == Solver.class && !(boolean) test.invoke(solver)) {
            return moves == -1 && solution == null ? UNSOLVABLE
                : "Unsolvable, but moves() is not -1 or solution() is not null";
        }
        StringBuilder answer = new StringBuilder("Minimum number of moves = " + moves);
        for (Board step : solution) {
            answer.append('\n').append(step);
        }
        return answer.toString();
    }

    public static void main(String[] arguments) throws ReflectiveOperationException {
        PrintStream answers = System.out;
        System.setOut(System.err);
        Method test = findSolvableTest();
        Scanner input = new Scanner(System.in);
        while (input.hasNextInt()) {
            answers.println(solve(read(input), test));
        }
    }
}
