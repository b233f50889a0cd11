package puzzle_grader.runtime;

import java.lang.reflect.Array;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import puzzle_grader.protocol.Message;

/** What the compiler's marks in student code call. */
public final class Hooks {
    /** The first place where each kind of trap has sprung since the last message. */
    static final Map<String, Object> TRAPS = new LinkedHashMap<>();

    static Guard guard;
    static Session session;
    static long work;
    /** Above zero while text is being made for printing, which is not work. */
    static int hushed;

    private Hooks() {}

    /** Tells whether a method's call must go through `call`. The subject is null if it is static. */
    public static boolean enter(int site, Object subject) {
        step();
        return session.wants(site, subject);
    }

    public static Object call(int site, Object subject, Object[] arguments) {
        return session.call(site, subject, arguments);
    }

    /** Announces a constructor's body, and tells whether to skip it. If not, `built` must follow. */
    public static boolean skips(int site, Object subject, Object[] arguments) {
        step();
        return session.beginBuilding(site, subject, arguments);
    }

    public static void failed(Object subject, Throwable thrown) {
        if (!session.forgives(subject, thrown)) {
            throw Caller.unchecked(thrown);
        }
    }

    public static void built(Object subject) {
        session.endBuilding(subject);
    }

    public static void begins(int site, Object subject, Object[] arguments) {
        if (!skips(site, subject, arguments)) {
            built(subject);
        }
    }

    public static void step() {
        work += hushed > 0 ? 0 : 1;
        guard.watch();
    }

    public static void watch() {
        guard.watch();
    }

    public static int slots(int count) {
        work += hushed > 0 ? 0 : Math.max(0, count);
        return count;
    }

    public static <T> T scanned(T value) {
        if (value instanceof Collection<?> items && value.getClass().getClassLoader() == null) {
            slots(items.size());
        } else if (value != null && value.getClass().isArray()) {
            slots(Array.getLength(value));
        }
        return value;
    }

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

    public static boolean same(Object one, Object other) {
        boolean isValue = one instanceof String || one instanceof Integer || one instanceof Long;
        if (one != other && isValue && one.equals(other)) {
            spring(one.getClass().getSimpleName());
        }
        return one == other;
    }

    public static int remainder(int result) {
        if (result < 0) {
            spring("remainder");
        }
        return result;
    }

    static void spring(String kind) {
        if (!TRAPS.containsKey(kind)) {
            List<Message> frames = session.project.frames(new Throwable().getStackTrace());
            if (!frames.isEmpty()) {
                TRAPS.put(kind, frames.get(frames.size() - 1).with("kind", kind));
            }
        }
    }
}
