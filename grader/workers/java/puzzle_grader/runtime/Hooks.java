package puzzle_grader.runtime;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import puzzle_grader.protocol.Message;

/** The methods that the compiler inserts calls to in student code. */
public final class Hooks {
    /** The first place where each kind of trap has sprung since the last message. */
    private static final Map<String, Message> TRAPS = new LinkedHashMap<>();

    private static Session session;
    private static Guard guard;
    private static Interceptor interceptor;
    private static LineTracer tracer;
    private static boolean isIntercepting;
    private static boolean isCounting;
    /** How many more steps may pass unexamined. There are none while steps are counted or traced. */
    private static int freeSteps;
    private static long work;
    /** Above zero while text is being made for printing, which is not counted as work. */
    private static int hushed;

    private Hooks() {}

    /** Returns whether a method's call must go through `call`. The subject is null if the method is static. */
    public static boolean enter(int site, Object subject) {
        step();
        if (!isIntercepting) {
            return false;
        }
        return interceptor.intercepts(site, subject);
    }

    public static Object call(int site, Object subject, Object[] arguments) {
        return interceptor.call(site, subject, arguments);
    }

    /** Reports the start of a constructor, and returns whether to skip its body. If not, `built` must follow. */
    public static boolean skips(int site, Object subject, Object[] arguments) {
        step();
        return interceptor.beginConstructor(site, subject, arguments);
    }

    /** Throws a constructor's exception on, unless a stand-in has replaced its class. */
    public static void failed(Object subject, Throwable thrown) {
        if (!interceptor.ignoresFailure(subject, thrown)) {
            throw Reflection.unchecked(thrown);
        }
    }

    public static void built(Object subject) {
        interceptor.endConstructor(subject);
    }

    /** Reports a constructor that can be neither skipped nor caught, such as a record's. */
    public static void begins(int site, Object subject, Object[] arguments) {
        if (!skips(site, subject, arguments)) {
            built(subject);
        }
    }

    /** Marks one step of work. Like `enter`, it is kept short so that the JVM inlines it into the student's code. */
    public static void step() {
        if (--freeSteps < 0) {
            examineStep();
        }
    }

    /** Counts and traces a step if that is wanted, and checks the limits. */
    private static void examineStep() {
        freeSteps = 0;
        if (!isCounting && tracer == null) {
            guard.checkLimits();
            freeSteps = Guard.STEPS_BETWEEN_CHECKS;
            return;
        }
        if (hushed <= 0) {
            work++;
        }
        trace();
        guard.watch();
    }

    public static void watch() {
        guard.watch();
    }

    /** Counts the work of touching so many slots, and returns the number. */
    public static int slots(int count) {
        if (hushed <= 0) {
            work += Math.max(0, count);
        }
        return count;
    }

    /** Counts the work of a library call that goes through a container, and returns the container. */
    public static <T> T scanned(T value) {
        if (!isCounting) {
            return value;
        }
        if (value instanceof Collection<?> items && value.getClass().getClassLoader() == null) {
            slots(items.size());
        } else if (value != null && value.getClass().isArray()) {
            slots(Array.getLength(value));
        }
        return value;
    }

    /** Returns whether to run a statement that does nothing but print. */
    public static boolean prints() {
        return !session.console.skipsPrints();
    }

    /** Stops counting work until `resume`. */
    public static int hush() {
        return ++hushed;
    }

    public static void resume() {
        hushed--;
    }

    public static <T> T resume(int depth, T text) {
        hushed = depth - 1;
        return text;
    }

    /** Returns `one == other`, and notes a trap if `equals` would have said otherwise. */
    public static boolean same(Object one, Object other) {
        boolean isValue = one instanceof String || one instanceof Integer || one instanceof Long;
        if (one != other && isValue && one.equals(other)) {
            return spring(one.getClass().getSimpleName());
        }
        return one == other;
    }

    /** Reads a line, and notes a trap if that is only the empty rest of the line that a token was on. */
    public static String nextLine(Scanner scanner) {
        boolean followsToken = tracer != null && hasJustReadToken(scanner);
        String line = scanner.nextLine();
        return followsToken && line.isBlank() && spring("nextLine") ? scanner.nextLine() : line;
    }

    private static boolean hasJustReadToken(Scanner scanner) {
        try {
            String read = scanner.match().group();
            return !read.isBlank() && !read.endsWith("\n");
        } catch (IllegalStateException nothingRead) {
            return false;
        }
    }

    /** Returns the result of a %, and notes a trap if it is negative. */
    public static int remainder(int result) {
        if (result < 0) {
            spring("remainder");
        }
        return result;
    }

    static void use(Session next) {
        session = next;
        guard = next.guard;
        interceptor = next.interceptor;
        isIntercepting = interceptor.isActive;
        tracer = next.tracer;
        examineNextStep();
    }

    static void examineNextStep() {
        freeSteps = 0;
    }

    static void trace() {
        if (tracer != null) {
            tracer.note();
        }
    }

    static Guard guard() {
        return guard;
    }

    /** Runs a call, and returns how many steps of work it took. */
    static long countSteps(Runnable call) {
        boolean wasCounting = isCounting;
        work = 0;
        hushed = 0;
        isCounting = true;
        examineNextStep();
        try {
            call.run();
        } finally {
            isCounting = wasCounting;
        }
        return work;
    }

    /** Returns the traps that have sprung, and forgets them. */
    static List<Message> takeTraps() {
        List<Message> traps = new ArrayList<>(TRAPS.values());
        TRAPS.clear();
        return traps;
    }

    /** Notes that the student's current line has run into a trap. Returns whether to put it right. */
    static boolean spring(String kind) {
        if (!TRAPS.containsKey(kind)) {
            List<Message> frames = session.frames.of(new Throwable());
            if (!frames.isEmpty()) {
                TRAPS.put(kind, frames.get(frames.size() - 1).with("kind", kind));
            }
        }
        return kind.equals(session.mended);
    }
}
