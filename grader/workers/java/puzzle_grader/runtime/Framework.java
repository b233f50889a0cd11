package puzzle_grader.runtime;

import java.util.List;

/** A version of JUnit. Each is in adapters/, and is compiled against the jars that are in use. */
public interface Framework {
    /** A test's method, after the class that it runs in and any that must be made around that one. */
    record Test(String name, List<Class<?>> classes, String method) {
        public Class<?> owner() {
            return classes.get(classes.size() - 1);
        }
    }

    /** Hears of each case. The test is null for what belongs to a whole class, such as @BeforeAll. */
    interface Listener {
        void began(Test test);

        /** `thrown` is null if it passed. */
        void ended(Test test, String label, Throwable thrown);

        void skipped(Test test, String reason);
    }

    /** Runs tests of one class, in the framework's own order. */
    void run(List<Test> tests, Listener listener) throws Exception;

    /** Returns a test that passes. Running it loads the framework, and shows that its jars fit together. */
    Test sample();
}
