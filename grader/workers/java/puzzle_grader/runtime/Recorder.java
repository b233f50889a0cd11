package puzzle_grader.runtime;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Records the outermost calls that a program makes to each watched class. */
final class Recorder {
    /** A call, or a run of equal ones. */
    static final class Event {
        private final List<Object> texts = new ArrayList<>();
        private Object subject;
        private String owner;
        private String method;
        private List<?> arguments;
        private Object result;
        private long start;
        private long end;
        private int times = 1;
    }

    private static final int MOST_EVENTS = 60_000;

    boolean isOn;

    private final Session session;
    private final boolean takesSnapshots;
    private final List<Event> events = new ArrayList<>();
    /** For each class, how many of its calls are under way. */
    private final Map<String, Integer> inside = new HashMap<>();

    Recorder(Session session, boolean takesSnapshots) {
        this.session = session;
        this.takesSnapshots = takesSnapshots;
    }

    boolean isOpenFor(String owner) {
        return isOn && inside.getOrDefault(owner, 0) == 0 && events.size() <= MOST_EVENTS;
    }

    void enter(String owner) {
        inside.put(owner, inside.getOrDefault(owner, 0) + 1);
    }

    void leave(String owner) {
        inside.put(owner, Math.max(0, inside.getOrDefault(owner, 0) - 1));
    }

    /** A method that asks for input is the game itself, so the calls that it makes are outermost. */
    void leaveAllCalls() {
        inside.clear();
    }

    /** Starts a call, which must be followed by `leave`. */
    Event begin(Role role, String method, Object subject, Object[] arguments) {
        enter(role.name);
        Event last = events.isEmpty() ? null : events.get(events.size() - 1);
        // A scramble repeats one call thousands of times: count it, do not list it.
        if (last != null && last.subject == subject && last.method.equals(method) && arguments.length == 0
                && last.arguments.isEmpty() && !takesSnapshots) {
            last.times++;
            return last;
        }
        Object text = takesSnapshots ? textOf(subject) : null;
        Event event = add(role, method, subject, arguments);
        if (takesSnapshots) {
            event.texts.add(text);
        }
        return event;
    }

    void end(Event event, Object result) {
        event.result = result == null ? event.result : session.values.encode(result);
        event.end = session.console.position();
        if (takesSnapshots) {
            event.texts.add(textOf(event.subject));
        }
    }

    void note(Role role, Object subject, Object[] arguments) {
        add(role, Session.CONSTRUCTOR, subject, arguments);
    }

    List<Object> take() {
        List<Object> taken = new ArrayList<>();
        for (Event each : events) {
            taken.add(Arrays.asList(session.values.number(each.subject), each.owner, each.method, each.arguments,
                    each.result, each.texts, each.start, each.end, each.times));
        }
        events.clear();
        return taken;
    }

    private Event add(Role role, String method, Object subject, Object[] arguments) {
        Event event = new Event();
        event.subject = subject;
        event.owner = role.name;
        event.method = method;
        event.arguments = (List<?>) session.values.encode(arguments);
        event.start = event.end = session.console.position();
        events.add(event);
        return event;
    }

    private Object textOf(Object subject) {
        for (Method each : session.project.methodsNamed(subject.getClass(), "toString")) {
            if (each.getParameterCount() == 0) {
                return subject.toString();
            }
        }
        return null;
    }
}
