package puzzle_grader.runtime;

import java.lang.reflect.Array;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;

/** Counts the work of one call without a clock: the marked steps, and the array slots that change. */
final class WorkCounter {
    private static final int DEPTH = 3;
    private static final int MOST_PRIMITIVE_SLOTS = 200_000;

    private final Graph graph;
    /** A copy of each array and list, from before the call. */
    private final Map<Object, Object> before = new IdentityHashMap<>();

    WorkCounter(Session session, Object subject) {
        graph = new Graph(session);
        remember(subject, DEPTH);
    }

    long count(Runnable call) {
        long steps = Hooks.countSteps(call);
        for (Map.Entry<Object, Object> entry : before.entrySet()) {
            steps += slotsChanged(entry.getValue(), copyOf(entry.getKey()));
        }
        return steps;
    }

    /** Copies the arrays and lists in a value. A deque is left out: its indexes all change, but no slot does. */
    private void remember(Object value, int depth) {
        if (Scalars.isPlain(value) || value instanceof Queue || value instanceof Set) {
            return;
        }
        if (value.getClass().isArray() || (value instanceof Collection && !Project.isStudents(value.getClass()))) {
            before.put(value, copyOf(value));
        } else if (depth > 0) {
            for (Object field : graph.fieldsOf(value).values()) {
                remember(field, depth - 1);
            }
        }
    }

    /** Returns a list of the slots, or an array if they are primitive, which spares boxing them. */
    private static Object copyOf(Object container) {
        if (container instanceof Collection || container instanceof Object[]) {
            return Containers.partsOf(container);
        }
        int length = Math.min(Array.getLength(container), MOST_PRIMITIVE_SLOTS);
        Object copy = Array.newInstance(container.getClass().getComponentType(), length);
        System.arraycopy(container, 0, copy, 0, length);
        return copy;
    }

    private static long slotsChanged(Object oldCopy, Object newCopy) {
        if (oldCopy.getClass().isArray() && Objects.deepEquals(oldCopy, newCopy)) {
            return 0;
        }
        List<Object> old = Containers.partsOf(oldCopy);
        List<Object> now = Containers.partsOf(newCopy);
        long changed = Math.abs(old.size() - now.size());
        for (int index = 0; index < Math.min(old.size(), now.size()); index++) {
            if (!Containers.isSamePart(old.get(index), now.get(index))) {
                changed++;
            }
        }
        return changed;
    }
}
