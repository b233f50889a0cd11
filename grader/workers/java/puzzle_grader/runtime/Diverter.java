package puzzle_grader.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import puzzle_grader.protocol.Message;

/** Diverts calls of a student's method to the judge's stand-in for it. */
final class Diverter {
    private static final int MOST_DEFERRED = 2000;

    private final Session session;
    /** The answers of stand-ins that never change, by the object's number and the method. */
    private final Map<Integer, Map<String, Object>> knownAnswers = new HashMap<>();
    /** The calls that need no answer, which wait for the next message: subject, owner, method and times. */
    private List<List<Object>> deferred = new ArrayList<>();

    Diverter(Session session) {
        this.session = session;
    }

    /** Has the judge make a stand-in for a new object. */
    void construct(DeclaredClass owner, Object subject, Object[] arguments) {
        askStandIn(session.handles.number(subject), owner.name, Names.CONSTRUCTOR, arguments, JavaType.OBJECT);
    }

    /** Returns the stand-in's answer to a call, as the type that the student's method returns. */
    Object call(DeclaredClass owner, DeclaredMethod method, Object subject, Object[] arguments, JavaType returns) {
        int number = session.handles.number(subject);
        Map<String, Object> known = knownAnswers.getOrDefault(number, Map.of());
        if (arguments.length == 0 && known.containsKey(method.name)) {
            return convert(known.get(method.name), returns);
        }
        boolean needsNoAnswer = method.parameterCount == 0 && method.returnsNothing;
        if (arguments.length == 0 && needsNoAnswer && deferred.size() < MOST_DEFERRED) {
            defer(List.of(number, owner.name, method.name));
            return convert(null, returns);
        }
        return askStandIn(number, owner.name, method.name, arguments, returns);
    }

    /** Returns the deferred calls, and forgets them. */
    List<List<Object>> takeDeferred() {
        List<List<Object>> taken = deferred;
        deferred = new ArrayList<>();
        return taken;
    }

    private Object convert(Object data, JavaType type) {
        Codec codec = data instanceof Message ? new Codec(session) : session.lasting;
        return codec.convert(codec.decode(data), type);
    }

    /** Keeps a call for the next message. A run of equal calls is counted. */
    private void defer(List<Object> call) {
        List<Object> last = deferred.isEmpty() ? null : deferred.get(deferred.size() - 1);
        if (last == null || !last.subList(0, call.size()).equals(call)) {
            last = new ArrayList<>(call);
            last.add(0);
            deferred.add(last);
        }
        last.set(call.size(), (Integer) last.get(call.size()) + 1);
    }

    private Object askStandIn(int number, String owner, String method, Object[] arguments, JavaType returns) {
        Codec codec = new Codec(session);
        Message question = new Message()
                .with("subject", number)
                .with("owner", owner)
                .with("method", method)
                .with("arguments", codec.encodeAll(arguments));
        Message answer = session.ask("StandInCall", question, "StandInAnswer");
        byte[] printed = answer.text("printed").getBytes(UTF_8);
        session.console.write(printed, 0, printed.length, false);
        if (answer.get("known") != null) {
            knownAnswers.put(number, answer.map("known"));
        }
        Object value = codec.decode(answer.get("value"));
        codec.apply(answer.message("changes"));
        if (answer.get("exits") != null) {
            Library.exit(answer.integer("exits"));
        }
        List<String> raised = answer.list("raises");
        if (!raised.isEmpty()) {
            throw Reflection.unchecked(Exceptions.named(session, raised.get(0), raised.get(1)));
        }
        return codec.convert(value, returns);
    }
}
