package puzzle_grader.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import puzzle_grader.protocol.Message;

/** Diverts calls of a student's method to the judge's stand-in for it. */
final class Diverter {
    private static final int MOST_DEFERRED = 2000;

    private final Session session;
    private final List<List<Object>> deferred;
    private final Map<Integer, Map<String, Object>> knownAnswers = new HashMap<>();

    Diverter(Session session, List<List<Object>> deferred) {
        this.session = session;
        this.deferred = deferred;
    }

    void construct(Role role, Object subject, Object[] arguments) {
        askModel(session.values.number(subject), role.name, Session.CONSTRUCTOR, arguments);
    }

    /** Gives the stand-in's answer, still as the protocol carries it. */
    Object call(Role role, Message method, Object subject, Object[] arguments) {
        int number = session.values.number(subject);
        String name = method.text("name");
        Map<String, Object> known = knownAnswers.getOrDefault(number, Map.of());
        if (arguments.length == 0 && known.containsKey(name)) {
            return known.get(name);
        }
        boolean needsNoAnswer = method.list("parameters").isEmpty() && method.text("returns").equals("None");
        if (arguments.length == 0 && needsNoAnswer && deferred.size() < MOST_DEFERRED) {
            defer(List.of(number, role.name, name));
            return null;
        }
        return askModel(number, role.name, name, arguments);
    }

    private void defer(List<Object> call) {
        List<Object> last = deferred.isEmpty() ? null : deferred.get(deferred.size() - 1);
        if (last == null || !last.subList(0, call.size()).equals(call)) {
            last = new ArrayList<>(call);
            last.add(0);
            deferred.add(last);
        }
        last.set(call.size(), (Integer) last.get(call.size()) + 1);
    }

    private Object askModel(int number, String owner, String method, Object[] arguments) {
        Message answer = session.ask("callback", new Message()
                .with("subject", number)
                .with("owner", owner)
                .with("method", method)
                .with("arguments", session.values.encode(arguments)));
        byte[] printed = answer.text("printed").getBytes(UTF_8);
        session.console.write(printed, 0, printed.length);
        if (answer.containsKey("known")) {
            knownAnswers.put(number, answer.map("known"));
        }
        for (List<Object> change : answer.<List<Object>>list("changed")) {
            session.values.refill(arguments[((Number) change.get(0)).intValue()], (List<?>) change.get(1));
        }
        if (answer.containsKey("exits")) {
            Library.exit(answer.get("exits") instanceof Number status ? status.intValue() : 1);
        }
        if (answer.containsKey("raises")) {
            throw Caller.unchecked(
                    exception(answer.<String>list("raises").get(0), answer.<String>list("raises").get(1)));
        }
        return answer.get("value");
    }

    /** Makes the student's own exception of that name, or else the JDK's nearest to Python's. */
    private Throwable exception(String kind, String text) {
        Role own = session.role(kind);
        Class<?> type = own == null || own.binaryName == null ? Object.class : session.project.load(own.binaryName);
        if (Throwable.class.isAssignableFrom(type)) {
            for (Constructor<?> each : type.getDeclaredConstructors()) {
                if (List.of(each.getParameterTypes()).equals(List.of(String.class))) {
                    return (Throwable) Caller.invoke(each, null, new Object[] {text});
                }
            }
            return (Throwable) Caller.plainInstance(type);
        }
        return switch (kind) {
            case "ValueError", "TypeError" -> new IllegalArgumentException(text);
            case "IndexError" -> new IndexOutOfBoundsException(text);
            case "KeyError", "LookupError" -> new NoSuchElementException(text);
            case "ZeroDivisionError" -> new ArithmeticException(text);
            default -> new IllegalStateException(text);
        };
    }
}
