import java.util.NoSuchElementException;

/** Keeps its items in a ring of slots, so that none of them ever moves. */
public class BoundedQueue {
    private final int[] slots;
    private int oldest;
    private int count;

    public BoundedQueue(int capacity) {
        slots = new int[capacity];
    }

    public void add(int item) {
        if (count == slots.length) {
            throw new IllegalArgumentException("the queue is full");
        }
        slots[(oldest + count++) % slots.length] = item;
    }

    public int take() {
        if (count == 0) {
            throw new NoSuchElementException("the queue is empty");
        }
        int item = slots[oldest];
        oldest = (oldest + 1) % slots.length;
        count--;
        return item;
    }

    public int size() {
        return count;
    }
}
