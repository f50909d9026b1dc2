package edu.princeton.cs.algs4;

/** Reads standard input. */
public final class StdIn {
    private static final In INPUT = new In();

    private StdIn() { }

    public static boolean isEmpty() {
        return INPUT.isEmpty();
    }

    public static boolean hasNextLine() {
        return INPUT.hasNextLine();
    }

    public static String readLine() {
        return INPUT.readLine();
    }

    public static String readString() {
        return INPUT.readString();
    }

    public static int readInt() {
        return INPUT.readInt();
    }

    public static long readLong() {
        return INPUT.readLong();
    }

    public static double readDouble() {
        return INPUT.readDouble();
    }

    public static String readAll() {
        return INPUT.readAll();
    }

    public static String[] readAllStrings() {
        return INPUT.readAllStrings();
    }

    public static int[] readAllInts() {
        return INPUT.readAllInts();
    }
}
