package puzzle_grader.runtime;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.regex.Pattern;
import puzzle_grader.protocol.Message;

/** Runs student code within its limits, and turns whatever goes wrong into plain data. */
final class Guard {
    interface Action {
        void run() throws Throwable;
    }

    /** Stops student code. If that code catches it, the next call or turn of a loop throws it again. */
    @SuppressWarnings("serial")
    static final class Interruption extends Error {
        final String kind;
        final int status;

        Interruption(String kind, int status) {
            this.kind = kind;
            this.status = status;
        }
    }

    /** Ends a call with one of Python's exceptions that Java has no counterpart for, such as StopIteration. */
    @SuppressWarnings("serial")
    static final class PythonError extends RuntimeException {
        final String pythonClass;

        PythonError(String pythonClass, String text) {
            super(text, null, false, false);
            this.pythonClass = pythonClass;
        }
    }

    /** The check has passed a value that Java has no type for. That is never the student's fault. */
    @SuppressWarnings("serial")
    static final class CannotCross extends RuntimeException {
        CannotCross(String value) {
            super(value + " cannot be passed to Java code", null, false, false);
        }
    }

    static final int STEPS_BETWEEN_CHECKS = 256;

    /** The kinds of problem after which the worker can go on, as in contract/problems.py. */
    private static final Set<String> HARMLESS =
            Set.of("raised", "exited", "missing", "input", "abandoned", "oversize", "unsupported");
    /** The JVM's aside on where the classes of a failed cast were loaded, which differs from run to run. */
    private static final Pattern LOADERS = Pattern.compile(" \\(\\S+ (is|and \\S+ are) in [^()]* of loader [^()]*\\)");
    private static final int MOST_FRAMES = 12;
    private static final int LONGEST_TEXT = 2000;
    private static final int THREAD_GRACE_MILLISECONDS = 200;

    private final Frames frames;
    private final double sleepSeconds;
    private final ThreadGroup threads = Thread.currentThread().getThreadGroup();
    private final Thread own = Thread.currentThread();
    private Interruption pending;
    private double allowance = 1;
    private int stepsToCheck;
    private double slept;
    private long limit;
    private long started;
    private long cpuAtFirstCheck;
    private boolean isTightened;
    private boolean allowsConcurrency;

    Guard(Frames frames, double sleepSeconds) {
        this.frames = frames;
        this.sleepSeconds = sleepSeconds;
    }

    /** Returns whether a problem, which may be null, leaves the worker unfit for more calls. */
    static boolean needsNewWorker(Message problem) {
        return problem != null && !HARMLESS.contains(problem.text("kind"));
    }

    /** Runs an action, and returns the problem that stopped it, or null. */
    Message attempt(Action action, double seconds) {
        Interruption outerPending = pending;
        long outerLimit = limit;
        List<Thread> before = strayThreads();
        pending = null;
        setClock(seconds);
        try {
            action.run();
            rethrowInterruption();
            return leavesThreads(before) ? new Message().with("kind", "threads") : null;
        } catch (CannotCross refused) {
            return new Message().with("kind", "unsupported").with("text", refused.getMessage());
        } catch (Throwable thrown) {
            return describe(pending == null ? thrown : pending);
        } finally {
            pending = outerPending;
            Hooks.examineNextStep();
            setClock(outerLimit / 1e9);
        }
    }

    /** Returns how many times the usual amount the code may print and sleep. */
    double allowance() {
        return allowance;
    }

    void allow(double factor) {
        allowance = factor;
    }

    /** Starts the time limit afresh. */
    void setClock(double seconds) {
        limit = (long) (seconds * 1e9);
        started = System.nanoTime();
        cpuAtFirstCheck = -1;
        slept = 0;
        isTightened = false;
    }

    /** Starts a shorter time limit, which sleeps count against too. Returns a way back to the present one. */
    Runnable tighten(double seconds) {
        double outer = limit / 1e9;
        if (seconds < outer) {
            setClock(seconds);
            isTightened = true;
        }
        return () -> setClock(outer);
    }

    /** From now on a sleep is real while there are several threads, which may depend on it. */
    void allowConcurrency() {
        allowsConcurrency = true;
    }

    boolean skipsSleep() {
        return !allowsConcurrency || (Thread.currentThread() == own && strayThreads().isEmpty());
    }

    boolean isInterrupted() {
        return pending != null;
    }

    /** Returns what stopped one case of a test, or null, and lets the next case run. */
    Message takeProblem(Throwable thrown) {
        Throwable cause = pending == null ? thrown : pending;
        Message problem = cause == null ? null : describe(cause);
        pending = null;
        return problem;
    }

    /** Returns the error to throw in place of code that did not compile. */
    Interruption missing(int fault) {
        return interrupt("missing", fault);
    }

    /** Returns the error to throw in order to stop student code with this kind of problem. */
    Interruption interrupt(String kind) {
        return interrupt(kind, 0);
    }

    /** Returns the error to throw in place of ending the process. */
    Interruption exit(int status) {
        return interrupt("exited", status);
    }

    /** Throws the interruption again if student code has caught it. */
    void rethrowInterruption() {
        if (pending != null) {
            throw pending;
        }
    }

    /** Checks the time limit now and then. It is kept short, so that the JVM inlines it into the student's loops. */
    void watch() {
        rethrowInterruption();
        if (--stepsToCheck < 0) {
            checkClock();
        }
    }

    /** Throws if the code has been interrupted, or its time is up. */
    void checkLimits() {
        rethrowInterruption();
        checkClock();
    }

    /** Processor time is costly to ask for, so that waits until a call has lasted a while. */
    private void checkClock() {
        stepsToCheck = STEPS_BETWEEN_CHECKS;
        if (System.nanoTime() - started > limit / 10 && Thread.currentThread() == own) {
            long cpu = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            cpuAtFirstCheck = cpuAtFirstCheck < 0 ? cpu : cpuAtFirstCheck;
            if (cpu - cpuAtFirstCheck > limit) {
                throw interrupt("timeout");
            }
        }
    }

    /** Counts a sleep against its limit, without sleeping. */
    void sleep(double seconds) {
        if (seconds < 0) {
            throw new IllegalArgumentException("timeout value is negative");
        }
        slept += seconds;
        if (slept > sleepSeconds * allowance || (isTightened && slept > limit / 1e9)) {
            throw interrupt("slept");
        }
    }

    /** Waits for the program's threads that are not daemons, as the JVM would. */
    void awaitThreads() throws InterruptedException {
        for (Thread thread : strayThreads()) {
            if (!thread.isDaemon()) {
                thread.join();
            }
        }
    }

    private Interruption interrupt(String kind, int status) {
        if (pending == null) {
            pending = new Interruption(kind, status);
        }
        Hooks.examineNextStep();
        return pending;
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

    /** Returns the threads that student code has started. Those of a parallel stream are the library's own. */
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

    Message describe(Throwable thrown) {
        if (thrown instanceof ExceptionInInitializerError && thrown.getCause() != null) {
            return describe(thrown.getCause());
        }
        if (thrown instanceof OutOfMemoryError) {
            return new Message().with("kind", "memory");
        }
        if (thrown instanceof PythonError error) {
            return new Message()
                    .with("kind", "raised")
                    .with("types", List.of(error.pythonClass))
                    .with("text", error.getMessage());
        }
        List<Message> stack = thrown instanceof StackOverflowError ? recurring(frames.of(thrown)) : frames.of(thrown);
        Message problem =
                new Message().with("frames", stack.subList(Math.max(0, stack.size() - MOST_FRAMES), stack.size()));
        if (thrown instanceof Interruption stop) {
            return problem.with("kind", stop.kind).with("status", stop.status);
        }
        return problem.with("kind", "raised")
                .with("types", Reflection.lineage(thrown.getClass()))
                .with("text", textOf(thrown));
    }

    /** Returns the frames that repeat, in a fixed order. The stack runs out at a different one each time. */
    private static List<Message> recurring(List<Message> frames) {
        return frames.stream()
                .filter(frame -> frames.indexOf(frame) != frames.lastIndexOf(frame))
                .distinct()
                .sorted(Comparator.comparing((Message frame) -> frame.text("file"))
                                .thenComparing(frame -> frame.number("line")))
                .toList();
    }

    /** Returns an exception's message. That may run student code, which may loop or throw. */
    private String textOf(Throwable thrown) {
        try {
            String text = String.valueOf(thrown.getMessage() == null ? "" : thrown.getMessage());
            return LOADERS.matcher(text.substring(0, Math.min(text.length(), LONGEST_TEXT))).replaceAll("");
        } catch (Throwable another) {
            return "";
        }
    }
}
