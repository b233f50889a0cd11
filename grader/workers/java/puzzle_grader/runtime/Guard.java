package puzzle_grader.runtime;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ForkJoinWorkerThread;
import puzzle_grader.protocol.Message;

/** Runs student code within its limits, and turns whatever goes wrong into plain data. */
final class Guard {
    interface Action {
        void run() throws Throwable;
    }

    /** Stops student code. Should that catch it, the next call or turn of a loop throws it again. */
    @SuppressWarnings("serial")
    static final class Interruption extends Error {
        final String kind;
        final int status;

        Interruption(String kind, int status) {
            this.kind = kind;
            this.status = status;
        }
    }

    private static final int MOST_FRAMES = 12;
    private static final int LONGEST_TEXT = 2000;
    private static final int THREAD_GRACE_MILLISECONDS = 200;
    private static final int STEPS_BETWEEN_LOOKS = 256;

    double allowance = 1;

    private final Project project;
    private final double sleepSeconds;
    private final ThreadGroup threads = Thread.currentThread().getThreadGroup();
    private final Thread own = Thread.currentThread();
    private Interruption pending;
    private int steps;
    private double slept;
    private long limit;
    private long started;
    private long cpuAtFirstLook;

    Guard(Project project, double sleepSeconds) {
        this.project = project;
        this.sleepSeconds = sleepSeconds;
    }

    /** Gives the problem that stopped the action, or null. */
    Message attempt(Action action, double seconds) {
        Interruption outerPending = pending;
        long outerLimit = limit;
        List<Thread> before = strayThreads();
        pending = null;
        setClock(seconds);
        try {
            action.run();
            passOn();
            return leavesThreads(before) ? new Message().with("kind", "threads") : null;
        } catch (Throwable thrown) {
            return describe(pending == null ? thrown : pending);
        } finally {
            pending = outerPending;
            setClock(outerLimit / 1e9);
        }
    }

    void setClock(double seconds) {
        limit = (long) (seconds * 1e9);
        started = System.nanoTime();
        cpuAtFirstLook = -1;
        slept = 0;
    }

    Interruption interrupt(String kind, int status) {
        pending = pending == null ? new Interruption(kind, status) : pending;
        return pending;
    }

    void passOn() {
        if (pending != null) {
            throw pending;
        }
    }

    /** Processor time is costly to ask for, so it is watched only once a call has lasted a while. */
    void watch() {
        passOn();
        if (++steps % STEPS_BETWEEN_LOOKS == 0 && System.nanoTime() - started > limit / 10
                && Thread.currentThread() == own) {
            long cpu = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            cpuAtFirstLook = cpuAtFirstLook < 0 ? cpu : cpuAtFirstLook;
            if (cpu - cpuAtFirstLook > limit) {
                throw interrupt("timeout", 0);
            }
        }
    }

    /** Counts the time, but does not spend it. */
    void sleep(double seconds) {
        if (seconds < 0) {
            throw new IllegalArgumentException("timeout value is negative");
        }
        slept += seconds;
        if (slept > sleepSeconds * allowance) {
            throw interrupt("slept", 0);
        }
    }

    /** A program lasts as long as any thread of its that is no daemon. */
    void awaitThreads() throws InterruptedException {
        for (Thread thread : strayThreads()) {
            if (!thread.isDaemon()) {
                thread.join();
            }
        }
    }

    private boolean leavesThreads(List<Thread> before) throws InterruptedException {
        for (Thread thread : strayThreads()) {
            if (!before.contains(thread)) {
                thread.join(THREAD_GRACE_MILLISECONDS);
                if (thread.isAlive()) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The threads of a parallel stream are the library's own. */
    private List<Thread> strayThreads() {
        Thread[] all = new Thread[threads.activeCount()];
        List<Thread> strays = new ArrayList<>();
        for (int index = all.length > 1 ? threads.enumerate(all) : 0; index-- > 0; ) {
            if (all[index] != own && !(all[index] instanceof ForkJoinWorkerThread)) {
                strays.add(all[index]);
            }
        }
        return strays;
    }

    private Message describe(Throwable thrown) {
        if (thrown instanceof ExceptionInInitializerError && thrown.getCause() != null) {
            return describe(thrown.getCause());
        }
        if (thrown instanceof OutOfMemoryError) {
            return new Message().with("kind", "memory");
        }
        List<Message> frames = project.frames(thrown.getStackTrace());
        if (thrown instanceof StackOverflowError) {
            frames = recurring(frames);
        }
        Message problem =
                new Message().with("frames", frames.subList(Math.max(0, frames.size() - MOST_FRAMES), frames.size()));
        if (thrown instanceof Interruption stop) {
            return problem.with("kind", stop.kind).with("status", stop.status);
        }
        return problem.with("kind", "raised")
                .with("types", Project.lineage(thrown.getClass()))
                .with("text", textOf(thrown));
    }

    /** The stack runs out at a different frame each time, so only those that repeat are kept. */
    private static List<Message> recurring(List<Message> frames) {
        return frames.stream()
                .filter(each -> frames.indexOf(each) != frames.lastIndexOf(each))
                .distinct()
                .sorted(Comparator.comparing((Message each) -> each.text("file"))
                                .thenComparing(each -> each.number("line")))
                .toList();
    }

    /** An exception's text is student code too, and may loop or throw. */
    private String textOf(Throwable thrown) {
        try {
            String text = String.valueOf(thrown.getMessage() == null ? "" : thrown.getMessage());
            return text.substring(0, Math.min(text.length(), LONGEST_TEXT));
        } catch (Throwable another) {
            return "";
        }
    }
}
