package dev.verbscope.backends.sim.core;

import java.util.Arrays;

/** A growing first-in, first-out queue of ints. */
public final class IntQueue {
    private int[] items = new int[4];
    private int head;
    private int size;

    public IntQueue copy() {
        var copy = new IntQueue();
        for (int i = 0; i < size; i++) {
            copy.add(get(i));
        }
        return copy;
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public int get(int place) {
        return items[(head + place) & (items.length - 1)];
    }

    public void add(int item) {
        if (size == items.length) {
            var larger = new int[2 * size];
            Arrays.setAll(larger, this::get);
            items = larger;
            head = 0;
        }
        items[(head + size++) & (items.length - 1)] = item;
    }

    public void addFirst(int item) {
        add(item);
        head = (head - 1) & (items.length - 1);
        items[head] = item;
    }

    public int remove() {
        int item = items[head];
        head = (head + 1) & (items.length - 1);
        size--;
        return item;
    }
}
