package puzzle_grader.runtime;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import puzzle_grader.protocol.Message;

/**
 * Notes which of the student's lines run, when a failure is run again to find its cause. It adds no hooks,
 * so it sees the lines that start a method or a turn of a loop, call the student's own code, or print.
 */
final class LineTracer {
    // Between two messages. They are counts, so that every machine sees the same lines.
    private static final int MOST_STEPS = 3_000;
    private static final int MOST_STACKS = 500;
    private static final int DEEPEST = 12;

    private final Frames frames;
    private final Set<List<Message>> stacks = new LinkedHashSet<>();
    private int steps;

    LineTracer(Frames frames) {
        this.frames = frames;
    }

    synchronized void note() {
        if (steps < MOST_STEPS && stacks.size() < MOST_STACKS) {
            steps++;
            List<Message> stack = frames.of(new Throwable());
            if (!stack.isEmpty() && stack.size() <= DEEPEST) {
                stacks.add(stack);
            }
        }
    }

    /** Returns each line that has run, after the lines that called it, and starts afresh. */
    synchronized List<List<Message>> take() {
        List<List<Message>> taken = new ArrayList<>(stacks);
        stacks.clear();
        steps = 0;
        return taken;
    }
}
