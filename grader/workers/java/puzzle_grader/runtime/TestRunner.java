package puzzle_grader.runtime;

import java.util.ArrayList;
import java.util.List;
import puzzle_grader.protocol.Message;

/** Runs some tests of a JUnit suite, and tells the judge of each case as it begins and ends. */
final class TestRunner implements Framework.Listener {
    private static final int LONGEST_TEXT = 2000;
    private static final int MOST_CAUSES = 8;
    /** Once a case has run out of time, the test's other cases get this share of it. */
    private static final double SHARE_AFTER_TIMEOUT = 0.1;

    private final Session session;
    private final Message request;
    private Framework.Test timedOut;

    TestRunner(Session session, Message request) {
        this.session = session;
        this.request = request;
    }

    Message run() throws ReflectiveOperationException {
        Framework framework = (Framework) ClassLoader.getSystemClassLoader()
                .loadClass("puzzle_grader.adapters." + request.text("framework"))
                .getConstructor().newInstance();
        SuiteHooks.begin(session.project.siteCount(), request.number("warm_up_seconds"));
        Thread.currentThread().setContextClassLoader(session.project.loader());
        session.guard.allowConcurrency();
        Console.State outer = session.console.enter(Console.State.withoutInput());
        Message problem = session.guard.attempt(() -> framework.run(tests(framework), this), seconds(null));
        session.console.restore(outer);
        return new Message().with("problem", problem).with("entered", SuiteHooks.entered());
    }

    @Override
    public void began(Framework.Test test) {
        tell(test, null);
    }

    @Override
    public void ended(Framework.Test test, String label, Throwable thrown) {
        Message ending = new Message().with("label", shortened(label));
        if (thrown != null && !session.guard.isInterrupted()) {
            ending.with("expected", side(thrown, "getExpected")).with("seen", side(thrown, "getActual"));
            ending.with("test_frames", testFrames(thrown)).with("cause", causeIn(thrown));
        }
        end(test, ending, thrown);
    }

    @Override
    public void skipped(Framework.Test test, String reason) {
        end(test, new Message().with("skipped", shortened(reason)), null);
    }

    private void end(Framework.Test test, Message ending, Throwable thrown) {
        Message problem = session.guard.takeProblem(thrown);
        if (problem != null) {
            ending.with("problem", problem).with("entered", SuiteHooks.entered());
            timedOut = problem.text("kind").equals("timeout") ? test : timedOut;
        }
        tell(test, ending);
        session.console.discard();
    }

    /** Tells the judge that a case has ended, or else that it begins. The time limit starts afresh. */
    private void tell(Framework.Test test, Message ending) {
        Message notice = new Message().with("events", List.of()).with("test", test == null ? null : test.name());
        session.ask("JUnitCase", notice.with("ending", ending), "Input");
        // A test may leave its thread interrupted, which would trouble the next one.
        Thread.interrupted();
        session.guard.setClock(seconds(test));
    }

    private double seconds(Framework.Test test) {
        double whole = session.project.cpuSeconds + request.number("warm_up_seconds");
        return test != null && test == timedOut ? whole * SHARE_AFTER_TIMEOUT : whole;
    }

    private List<Framework.Test> tests(Framework framework) {
        List<Framework.Test> tests = new ArrayList<>();
        for (Message test : request.<Message>list("tests")) {
            List<Class<?>> classes = new ArrayList<>();
            for (String name : test.<String>list("classes")) {
                classes.add(session.project.load(name));
            }
            tests.add(new Framework.Test(test.text("name"), classes, test.text("method")));
        }
        return tests.isEmpty() ? List.of(framework.sample()) : tests;
    }

    /** Returns the lines of the suite and of the provided files that led to an exception, innermost first. */
    private List<Message> testFrames(Throwable thrown) {
        List<Message> frames = new ArrayList<>();
        for (StackTraceElement frame : thrown.getStackTrace()) {
            String file = session.project.courseFileOf(frame.getClassName());
            if (file != null && frame.getLineNumber() > 0) {
                frames.add(new Message().with("file", file).with("line", frame.getLineNumber()));
            }
        }
        return frames;
    }

    /** Returns the student's own exception, if the test or the framework has wrapped it in another. */
    private Message causeIn(Throwable thrown) {
        Throwable cause = thrown;
        for (int depth = 0; cause != null && depth < MOST_CAUSES; depth++, cause = cause.getCause()) {
            if (!session.frames.of(cause).isEmpty()) {
                return depth == 0 ? null : session.guard.describe(cause);
            }
        }
        return null;
    }

    /** Returns one side of a failed comparison, as JUnit 4 or opentest4j holds it, or null. */
    private static String side(Throwable thrown, String getter) {
        try {
            boolean isJUnits = thrown instanceof AssertionError && !Project.isStudents(thrown.getClass());
            Object side = isJUnits ? thrown.getClass().getMethod(getter).invoke(thrown) : null;
            if (side != null && !(side instanceof String)) {
                side = side.getClass().getMethod("getStringRepresentation").invoke(side);
            }
            return side == null ? null : shortened((String) side);
        } catch (ReflectiveOperationException none) {
            return null;
        }
    }

    private static String shortened(String text) {
        return text == null ? "" : text.substring(0, Math.min(text.length(), LONGEST_TEXT));
    }
}
