package edu.princeton.cs.algs4;

import java.util.Arrays;
import java.util.Collections;
import java.util.Random;
import java.util.stream.IntStream;

/** Random numbers. The seed is fixed, so that a program gets the same verdict every time. */
public final class StdRandom {
    private static final Random RANDOM = new Random(1);

    private StdRandom() { }

    public static void setSeed(long seed) {
        RANDOM.setSeed(seed);
    }

    public static double uniformDouble() {
        return RANDOM.nextDouble();
    }

    public static int uniformInt(int end) {
        return RANDOM.nextInt(end);
    }

    public static int uniformInt(int start, int end) {
        return start + uniformInt(end - start);
    }

    public static double uniform() {
        return uniformDouble();
    }

    public static int uniform(int end) {
        return uniformInt(end);
    }

    public static int uniform(int start, int end) {
        return uniformInt(start, end);
    }

    public static boolean bernoulli(double chance) {
        return uniformDouble() < chance;
    }

    public static boolean bernoulli() {
        return bernoulli(0.5);
    }

    public static void shuffle(Object[] items) {
        Collections.shuffle(Arrays.asList(items), RANDOM);
    }

    public static void shuffle(int[] items) {
        Integer[] boxed = Arrays.stream(items).boxed().toArray(Integer[]::new);
        shuffle(boxed);
        Arrays.setAll(items, index -> boxed[index]);
    }

    public static int[] permutation(int length) {
        int[] items = IntStream.range(0, length).toArray();
        shuffle(items);
        return items;
    }
}
