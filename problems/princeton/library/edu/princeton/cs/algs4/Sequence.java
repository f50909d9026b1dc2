package edu.princeton.cs.algs4;

import java.util.Iterator;
import java.util.LinkedList;

/** What Stack and Queue share. Both iterate in the order in which their items would leave. */
abstract class Sequence<T> implements Iterable<T> {
    final LinkedList<T> items = new LinkedList<>();

    public boolean isEmpty() {
        return items.isEmpty();
    }

    public int size() {
        return items.size();
    }

    public T peek() {
        return items.getFirst();
    }

    @Override
    public Iterator<T> iterator() {
        return items.iterator();
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        items.forEach(item -> text.append(item).append(' '));
        return text.toString();
    }
}
