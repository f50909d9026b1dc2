import java.io.PrintStream;
import java.util.Scanner;

/** Prints what slidingPuzzle returns for each board. The student's prints go to standard error. */
public final class Driver {
    private Driver() { }

    public static void main(String[] arguments) {
        PrintStream answers = System.out;
        System.setOut(System.err);
        Scanner input = new Scanner(System.in);
        while (input.hasNextInt()) {
            int[][] board = new int[2][3];
            for (int cell = 0; cell < 6; cell++) {
                board[cell / 3][cell % 3] = input.nextInt();
            }
            int moves = new Solution().slidingPuzzle(board);
            answers.println(moves);
        }
    }
}
