package edu.princeton.cs.algs4;

import java.io.File;
import java.io.FileNotFoundException;
import java.util.Scanner;

/** Reads words, numbers and lines from a file or from standard input. */
public final class In {
    private final Scanner scanner;

    public In() {
        this(new Scanner(System.in));
    }

    public In(String name) {
        this(new File(name));
    }

    public In(File file) {
        try {
            scanner = new Scanner(file, "UTF-8");
        } catch (FileNotFoundException cause) {
            throw new IllegalArgumentException("cannot read " + file, cause);
        }
    }

    public In(Scanner scanner) {
        this.scanner = scanner;
    }

    public boolean exists() {
        return scanner != null;
    }

    public boolean isEmpty() {
        return !scanner.hasNext();
    }

    public boolean hasNextLine() {
        return scanner.hasNextLine();
    }

    public String readLine() {
        return scanner.hasNextLine() ? scanner.nextLine() : null;
    }

    public String readString() {
        return scanner.next();
    }

    public int readInt() {
        return scanner.nextInt();
    }

    public long readLong() {
        return scanner.nextLong();
    }

    public double readDouble() {
        return Double.parseDouble(scanner.next());
    }

    public String readAll() {
        return scanner.findWithinHorizon("(?s).*", 0);
    }

    public String[] readAllStrings() {
        return scanner.tokens().toArray(String[]::new);
    }

    public int[] readAllInts() {
        return scanner.tokens().mapToInt(Integer::parseInt).toArray();
    }

    public void close() {
        scanner.close();
    }
}
