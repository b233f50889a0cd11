package puzzle_grader.runtime;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The methods that the compiler inserts calls to, in a JUnit suite and in the code that it tests. */
public final class SuiteHooks {
    /** When each of the student's methods was last entered, counted in calls. It is 0 if it has not been. */
    private static long[] entries = new long[0];
    private static long calls;
    private static double warmUpSeconds;

    private SuiteHooks() {}

    public static void enter(int site) {
        entries[site] = ++calls;
        Hooks.watch();
    }

    /** Returns the error to throw in place of code that did not compile. Catching it saves no test. */
    public static Error missing(int fault) {
        return Hooks.guard().missing(fault);
    }

    /** Applies a timeout of the suite's own, unless it is 0. Returns a way to lift it. */
    public static Runnable limit(long milliseconds) {
        return milliseconds <= 0 ? () -> {} : Hooks.guard().tighten(milliseconds / 1e3 + warmUpSeconds);
    }

    static void begin(int sites, double warmUp) {
        entries = new long[sites];
        warmUpSeconds = warmUp;
    }

    /** Returns the numbers of the methods that have been entered, the latest first. */
    static List<Integer> entered() {
        long[] times = entries.clone();
        List<Integer> sites = new ArrayList<>();
        for (int site = 0; site < times.length; site++) {
            if (times[site] > 0) {
                sites.add(site);
            }
        }
        sites.sort(Comparator.comparingLong(site -> -times[site]));
        return sites;
    }
}
