package edu.princeton.cs.algs4;

/** Last in, first out. Unlike java.util.Stack, it iterates from the top. */
public class Stack<T> extends Sequence<T> {
    public void push(T item) {
        items.addFirst(item);
    }

    public T pop() {
        return items.removeFirst();
    }
}
