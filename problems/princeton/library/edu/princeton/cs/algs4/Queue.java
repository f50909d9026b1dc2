package edu.princeton.cs.algs4;

/** First in, first out. */
public class Queue<T> extends Sequence<T> {
    public void enqueue(T item) {
        items.addLast(item);
    }

    public T dequeue() {
        return items.removeFirst();
    }
}
