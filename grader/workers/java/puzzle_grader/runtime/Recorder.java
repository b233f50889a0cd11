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
        private final List<Object> arguments = new ArrayList<>();
        private final List<Object> texts = new ArrayList<>();
        private Object subject;
        private String owner;
        private String method;
        private Object result;
        private long start;
        private long end;
        private int times = 1;
    }

    private static final int MOST_EVENTS = 60_000;

    private final Session session;
    private final Codec codec;
    private final boolean takesSnapshots;
    private final List<Event> events = new ArrayList<>();
    private boolean isOn;

    Recorder(Session session, boolean takesSnapshots) {
        this.session = session;
        codec = new Codec(session);
        this.takesSnapshots = takesSnapshots;
    }

    /** Switches recording on or off, and returns whether it was on. */
    boolean setOn(boolean on) {
        boolean wasOn = isOn;
        isOn = on;
        return wasOn;
    }

    /** Returns whether a call to this class would be recorded now. */
    boolean isOpenFor(DeclaredClass owner) {
        return isOn && owner.callsUnderWay == 0 && events.size() <= MOST_EVENTS;
    }

    void enter(DeclaredClass owner) {
        owner.callsUnderWay++;
    }

    void leave(DeclaredClass owner) {
        owner.callsUnderWay = Math.max(0, owner.callsUnderWay - 1);
    }

    /** Forgets the calls under way. A method that reads input is the program, so its own calls are outermost. */
    void leaveAllCalls() {
        for (DeclaredClass declared : session.declared.values()) {
            declared.callsUnderWay = 0;
        }
    }

    /** Starts a call, which must be followed by `leave`. */
    Event begin(DeclaredClass owner, String method, Object subject, Object[] arguments) {
        enter(owner);
        Event last = events.isEmpty() ? null : events.get(events.size() - 1);
        // A program may repeat one call thousands of times, so a run of them is counted.
        if (last != null && last.subject == subject && last.method.equals(method) && arguments.length == 0
                && last.arguments.isEmpty() && !takesSnapshots) {
            last.times++;
            return last;
        }
        Object text = takesSnapshots ? textOf(subject) : null;
        Event event = add(owner, method, subject, arguments);
        if (takesSnapshots) {
            event.texts.add(text);
        }
        return event;
    }

    void end(Event event, Object result) {
        if (result != null) {
            event.result = codec.encodeCopy(result);
        }
        event.end = session.console.position();
        if (takesSnapshots) {
            event.texts.add(textOf(event.subject));
        }
    }

    void addConstruction(DeclaredClass owner, Object subject, Object[] arguments) {
        add(owner, Names.CONSTRUCTOR, subject, arguments);
    }

    /** Returns the recorded calls as the protocol's Events, and forgets them. */
    List<Object> take() {
        List<Object> taken = new ArrayList<>();
        // A scramble's thousands of events are mostly alike, and each kind is sent in full once.
        Map<List<Object>, Integer> places = new HashMap<>();
        for (Event event : events) {
            List<Object> row = Arrays.asList(session.handles.number(event.subject), event.owner, event.method,
                    event.arguments, event.result, event.texts, event.start, event.end, event.times);
            boolean isBare = event.arguments.isEmpty() && event.texts.isEmpty() && event.result == null;
            Integer earlier = isBare ? places.putIfAbsent(row, taken.size()) : null;
            taken.add(earlier == null ? row : earlier);
        }
        events.clear();
        return taken;
    }

    private Event add(DeclaredClass owner, String method, Object subject, Object[] arguments) {
        Event event = new Event();
        event.subject = subject;
        event.owner = owner.name;
        event.method = method;
        for (Object argument : arguments) {
            event.arguments.add(codec.encodeCopy(argument));
        }
        event.start = event.end = session.console.position();
        events.add(event);
        return event;
    }

    private Object textOf(Object subject) {
        for (Method method : session.project.methods().written(subject.getClass(), "toString")) {
            if (method.getParameterCount() == 0) {
                return codec.encodeCopy(subject.toString());
            }
        }
        return null;
    }
}
