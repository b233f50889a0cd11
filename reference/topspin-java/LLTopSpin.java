/** Keeps one node for each piece, so that a shift only follows a link. */
public class LLTopSpin implements TopSpin {
    private final int size;
    private final int spinSize;
    private DoublyLinkedNode<Integer> front;

    /** Makes a solved puzzle of the pieces 1 to size. */
    public LLTopSpin(int size, int spinSize) {
        Board.checkSizes(size, spinSize);
        this.size = size;
        this.spinSize = spinSize;
        front = new DoublyLinkedNode<>(1);
        for (int piece = 2; piece <= size; piece++) {
            new DoublyLinkedNode<>(piece).insertBefore(front);
        }
    }

    @Override
    public void shiftLeft() {
        front = front.next;
    }

    @Override
    public void shiftRight() {
        front = front.previous;
    }

    @Override
    public void spin() {
        DoublyLinkedNode<Integer> near = front;
        DoublyLinkedNode<Integer> far = front;
        for (int step = 1; step < spinSize; step++) {
            far = far.next;
        }
        for (int step = 0; step < spinSize / 2; step++) {
            Integer held = near.value;
            near.value = far.value;
            far.value = held;
            near = near.next;
            far = far.previous;
        }
    }

    @Override
    public boolean isSolved() {
        return Board.inOrder(fromFront());
    }

    @Override
    public String toString() {
        return Board.draw(fromFront(), spinSize);
    }

    /** Goes once round the ring. */
    private int[] fromFront() {
        int[] board = new int[size];
        DoublyLinkedNode<Integer> node = front;
        for (int position = 0; position < size; position++) {
            board[position] = node.value;
            node = node.next;
        }
        return board;
    }
}
