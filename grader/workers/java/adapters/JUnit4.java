package puzzle_grader.adapters;

import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.rules.Timeout;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;
import org.junit.runners.model.Statement;
import puzzle_grader.runtime.Framework;
import puzzle_grader.runtime.SuiteHooks;

/** Runs tests with JUnit 4.12 or later, which also runs those of JUnit 3. */
public final class JUnit4 implements Framework {
    public static final class Sample {
        @org.junit.Test
        public void passes() {
            org.junit.Assert.assertEquals(1, 1);
        }
    }

    /** Returns a rule that limits processor time, in place of a Timeout. Any other rule is returned as it is. */
    @SuppressWarnings("unchecked")
    public static <Rule> Rule onProcessorTime(Rule rule, boolean isPerTest) {
        if (rule == null || rule.getClass() != Timeout.class) {
            return rule;
        }
        return (Rule) new Timeout(0, TimeUnit.MILLISECONDS) {
            @Override
            public Statement apply(Statement base, Description description) {
                return !isPerTest ? base : new Statement() {
                    @Override
                    public void evaluate() throws Throwable {
                        Method getter = Timeout.class.getDeclaredMethod("getTimeout", TimeUnit.class);
                        getter.setAccessible(true);
                        SuiteHooks.limit((Long) getter.invoke(rule, TimeUnit.MILLISECONDS));
                        base.evaluate();
                    }
                };
            }
        };
    }

    @Override
    public Test sample() {
        return new Test("sample", List.of(Sample.class), "passes");
    }

    @Override
    public void run(List<Test> tests, Listener listener) {
        RunNotifier notifier = new RunNotifier();
        notifier.addListener(new Reporter(tests, listener));
        Request.aClass(tests.get(0).owner()).filterWith(new Filter() {
            @Override
            public boolean shouldRun(Description description) {
                return testOf(description, tests) != null
                        || description.getChildren().stream().anyMatch(this::shouldRun);
            }

            @Override
            public String describe() {
                return tests.get(0).name();
            }
        }).getRunner().run(notifier);
    }

    private static Test testOf(Description description, List<Test> tests) {
        // A runner adds the case to the method's name, as in add[0] or add(1, 2).
        String method = String.valueOf(description.getMethodName()).split("[\\[( ]", 2)[0];
        for (Test test : tests) {
            if (test.method().equals(method)) {
                return test;
            }
        }
        return null;
    }

    private static final class Reporter extends RunListener {
        private final List<Test> tests;
        private final Listener listener;
        private Test running;
        private Throwable thrown;
        private String skipped;

        Reporter(List<Test> tests, Listener listener) {
            this.tests = tests;
            this.listener = listener;
        }

        @Override
        public void testStarted(Description description) {
            running = testOf(description, tests);
            thrown = null;
            skipped = null;
            if (running != null) {
                listener.began(running);
            }
        }

        @Override
        public void testFailure(Failure failure) {
            if (running == null) {
                listener.ended(null, "", failure.getException());
            } else if (thrown == null) {
                thrown = failure.getException();
            }
        }

        @Override
        public void testAssumptionFailure(Failure failure) {
            skipped = String.valueOf(failure.getMessage());
            if (running == null) {
                listener.skipped(null, skipped);
            }
        }

        @Override
        public void testFinished(Description description) {
            if (running != null && thrown == null && skipped != null) {
                listener.skipped(running, skipped);
            } else if (running != null) {
                listener.ended(running, description.getMethodName().substring(running.method().length()), thrown);
            }
            running = null;
        }
    }
}
