package puzzle_grader.adapters;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.function.ThrowingSupplier;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import puzzle_grader.runtime.Framework;
import puzzle_grader.runtime.SuiteHooks;

/** Runs tests with JUnit 5.8 or later. */
public final class Jupiter implements Framework {
    static final class Sample {
        @org.junit.jupiter.api.Test
        void passes() {
            org.junit.jupiter.api.Assertions.assertEquals(1, 1);
        }
    }

    // Nothing is looked up on the class path, where a submission could put its own listener or settings.
    private static final Launcher LAUNCHER = LauncherFactory.create(LauncherConfig.builder()
            .enableTestEngineAutoRegistration(false)
            .enableTestExecutionListenerAutoRegistration(false)
            .enablePostDiscoveryFilterAutoRegistration(false)
            .enableLauncherSessionListenerAutoRegistration(false)
            .enableLauncherDiscoveryListenerAutoRegistration(false)
            .addTestEngines(new JupiterTestEngine())
            .build());

    /** Takes the place of JUnit's assertTimeout and assertTimeoutPreemptively, and counts processor time. */
    public static <T> T assertTimeout(Duration timeout, ThrowingSupplier<T> code) {
        Runnable lift = SuiteHooks.limit(timeout.toMillis());
        try {
            return code.get();
        } catch (Throwable thrown) {
            throw unchecked(thrown);
        } finally {
            lift.run();
        }
    }

    public static <T> T assertTimeout(Duration timeout, ThrowingSupplier<T> code, String message) {
        return assertTimeout(timeout, code);
    }

    public static <T> T assertTimeout(Duration timeout, ThrowingSupplier<T> code, Supplier<String> message) {
        return assertTimeout(timeout, code);
    }

    public static void assertTimeout(Duration timeout, Executable code) {
        assertTimeout(timeout, () -> {
            code.execute();
            return null;
        });
    }

    public static void assertTimeout(Duration timeout, Executable code, String message) {
        assertTimeout(timeout, code);
    }

    public static void assertTimeout(Duration timeout, Executable code, Supplier<String> message) {
        assertTimeout(timeout, code);
    }

    @Override
    public Test sample() {
        return new Test("sample", List.of(Sample.class), "passes");
    }

    @Override
    public void run(List<Test> tests, Listener listener) {
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request()
                .enableImplicitConfigurationParameters(false)
                .configurationParameter("junit.jupiter.conditions.deactivate", "org.junit.*DisabledCondition")
                .configurationParameter("junit.jupiter.execution.timeout.mode", "disabled")
                .configurationParameter("junit.jupiter.execution.order.random.seed", "0");
        for (Test test : tests) {
            List<Class<?>> around = test.classes().subList(0, test.classes().size() - 1);
            for (Method method : methodsOf(test)) {
                request.selectors(around.isEmpty()
                        ? DiscoverySelectors.selectMethod(test.owner(), method)
                        : DiscoverySelectors.selectNestedMethod(around, test.owner(), method));
            }
        }
        LAUNCHER.execute(request.build(), new Reporter(tests, listener));
    }

    private static List<Method> methodsOf(Test test) {
        return ReflectionSupport.findMethods(
                test.owner(), method -> method.getName().equals(test.method()), HierarchyTraversalMode.TOP_DOWN);
    }

    /** Returns the milliseconds of the nearest @Timeout, or 0. */
    private static long timeoutOf(Test test) {
        List<AnnotatedElement> places = new ArrayList<>(test.classes());
        places.addAll(methodsOf(test));
        Collections.reverse(places);
        for (AnnotatedElement place : places) {
            Timeout timeout = AnnotationSupport.findAnnotation(place, Timeout.class).orElse(null);
            if (timeout != null) {
                return timeout.unit().toMillis(timeout.value());
            }
        }
        return 0;
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> RuntimeException unchecked(Throwable thrown) throws T {
        throw (T) thrown;
    }

    private static final class Reporter implements TestExecutionListener {
        private final List<Test> tests;
        private final Listener listener;
        /** The test whose method is running, and JUnit's node for that method. Its cases lie below that. */
        private Test running;
        private TestIdentifier node;

        Reporter(List<Test> tests, Listener listener) {
            this.tests = tests;
            this.listener = listener;
        }

        @Override
        public void executionStarted(TestIdentifier identifier) {
            if (running == null) {
                running = testOf(identifier);
                node = identifier;
            }
            if (running != null) {
                listener.began(running);
                SuiteHooks.limit(timeoutOf(running));
            }
        }

        @Override
        public void executionSkipped(TestIdentifier identifier, String reason) {
            listener.skipped(running == null ? testOf(identifier) : running, reason);
        }

        @Override
        public void executionFinished(TestIdentifier identifier, TestExecutionResult result) {
            Throwable thrown = result.getThrowable().orElse(null);
            boolean isCase = running != null && !identifier.equals(node);
            if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
                listener.skipped(running, thrown == null ? "" : thrown.getMessage());
            } else if (identifier.isTest() || thrown != null) {
                listener.ended(running, isCase ? identifier.getDisplayName() : "", thrown);
            }
            running = isCase ? running : null;
        }

        private Test testOf(TestIdentifier identifier) {
            if (identifier.getSource().orElse(null) instanceof MethodSource method) {
                for (Test test : tests) {
                    if (test.method().equals(method.getMethodName())
                            && test.owner().getName().equals(method.getClassName())) {
                        return test;
                    }
                }
            }
            return null;
        }
    }
}
