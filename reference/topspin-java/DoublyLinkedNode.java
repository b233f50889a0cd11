/** Holds a value, and knows the nodes on either side of it. */
class DoublyLinkedNode<T> {
    T value;
    DoublyLinkedNode<T> previous = this;
    DoublyLinkedNode<T> next = this;

    /** Makes a ring of one: the node is its own neighbour, so no link is ever null. */
    DoublyLinkedNode(T value) {
        this.value = value;
    }

    /** Joins the ring of the other node, just before it. */
    void insertBefore(DoublyLinkedNode<T> other) {
        previous = other.previous;
        next = other;
        other.previous.next = this;
        other.previous = this;
    }
}
