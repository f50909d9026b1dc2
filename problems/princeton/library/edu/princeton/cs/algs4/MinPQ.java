package edu.princeton.cs.algs4;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;

/** A priority queue that gives its least key first, and iterates in ascending order. */
public class MinPQ<K> implements Iterable<K> {
    private final PriorityQueue<K> keys;

    public MinPQ() {
        this(1, null);
    }

    public MinPQ(int capacity) {
        this(capacity, null);
    }

    public MinPQ(Comparator<K> order) {
        this(1, order);
    }

    public MinPQ(int capacity, Comparator<K> order) {
        keys = new PriorityQueue<>(Math.max(capacity, 1), order);
    }

    public MinPQ(K[] first) {
        keys = new PriorityQueue<>(Arrays.asList(first));
    }

    public boolean isEmpty() {
        return keys.isEmpty();
    }

    public int size() {
        return keys.size();
    }

    public void insert(K key) {
        keys.add(key);
    }

    public K min() {
        return keys.element();
    }

    public K delMin() {
        return keys.remove();
    }

    @Override
    public Iterator<K> iterator() {
        List<K> sorted = new ArrayList<>(keys);
        sorted.sort(keys.comparator());
        return sorted.iterator();
    }
}
