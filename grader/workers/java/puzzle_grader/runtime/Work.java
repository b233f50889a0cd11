package puzzle_grader.runtime;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/** Counts the work of one call without a clock: the marked steps, and the array slots that change. */
final class Work {
    private static final int DEPTH = 3;

    private final Graph graph;
    private final Map<Object, List<Object>> before = new IdentityHashMap<>();

    Work(Session session, Object subject) {
        graph = new Graph(session);
        remember(subject, DEPTH);
    }

    long of(Runnable call) {
        Hooks.work = Hooks.hushed = 0;
        call.run();
        long steps = Hooks.work;
        for (Map.Entry<Object, List<Object>> each : before.entrySet()) {
            steps += slotsChanged(each.getValue(), Values.itemsOf(each.getKey()));
        }
        return steps;
    }

    /** A deque moves its ends and no slots, though every item's index changes. */
    private void remember(Object value, int depth) {
        if (Values.isPlain(value) || value instanceof Queue || value instanceof Set) {
            return;
        }
        List<Object> items = Values.itemsOf(value);
        if (items != null) {
            before.put(value, new ArrayList<>(items));
        } else if (depth > 0) {
            for (Object field : graph.fieldsOf(value).values()) {
                remember(field, depth - 1);
            }
        }
    }

    private static long slotsChanged(List<Object> old, List<Object> now) {
        long changed = Math.abs(old.size() - now.size());
        for (int index = Math.min(old.size(), now.size()); index-- > 0; ) {
            Object was = old.get(index);
            // Comparing a student's objects would run their code.
            boolean isSame =
                    was == now.get(index) || (was != null && Values.isPlain(was) && was.equals(now.get(index)));
            changed += isSame ? 0 : 1;
        }
        return changed;
    }
}
