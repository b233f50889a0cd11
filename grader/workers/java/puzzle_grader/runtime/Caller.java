package puzzle_grader.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import puzzle_grader.protocol.JsonWriter;
import puzzle_grader.protocol.Message;

/** Makes the steps of one MakeCalls request in turn, up to the first problem. */
final class Caller {
    private final Session session;
    private final Message request;
    private final double seconds;
    private final boolean listens;
    private final Codec codec;
    private final List<Object> values = new ArrayList<>();
    private final Message results = new Message().with("values", values);

    Caller(Session session, Message request) {
        this.session = session;
        this.request = request;
        seconds = request.number("seconds");
        listens = !request.text("listens").equals("no");
        codec = request.get("changes") == null ? new Codec(session) : session.lasting;
    }

    /** Makes the steps, and returns the reply. */
    Message results() {
        session.console.reconnectIfReplaced();
        boolean keepsErrorsApart = request.text("listens").equals("apart");
        // Work is counted on large objects, which take long to print.
        boolean skipsPrints = session.countsWork && !listens;
        Console.State outer =
                session.console.enter(Console.State.forCalls(this::readLine, keepsErrorsApart, skipsPrints));
        Message problem = session.guard.attempt(this::makeSteps, seconds);
        if (problem != null || listens) {
            results.put("printed", session.console.takeText());
        }
        if (codec.sharesAnything() && !Guard.needsNewWorker(problem)) {
            Message later = session.guard.attempt(() -> results.put("changes", codec.changes()), seconds);
            problem = problem == null ? later : problem;
        }
        session.console.restore(outer);
        return results.with("problem", problem);
    }

    private void makeSteps() {
        if (codec == session.lasting) {
            codec.apply(request.message("changes"));
        }
        for (List<Object> data : request.<List<Object>>list("steps")) {
            renewLimits();
            Step step = new Step(data, codec, session.handles);
            Object value;
            if (step.isDeclared && step.name.equals(Names.CONSTRUCTOR)) {
                value = session.handles.addMade(values.size(), new Binder(session, step).construct(codec));
            } else if (step.name.equals(Names.GRAPH)) {
                int room = ((Number) step.values.get(0)).intValue();
                value = JsonWriter.write(new Graph(session).from(step.subject, room));
            } else if (step.isDeclared) {
                value = measure(step, new Binder(session, step).method());
            } else {
                Invocation invocation = new Actions(session).bind(step);
                results.put("spelling", step.action.equals("operator") ? null : invocation.spelling());
                value = measure(step, invocation);
            }
            session.guard.rethrowInterruption();
            values.add(value);
        }
    }

    /** Makes one step, and returns its answer, its work or its tally, encoded. */
    private Object measure(Step step, Invocation invocation) {
        if (request.text("measure").startsWith("tally")) {
            return tally(step, invocation);
        }
        Object[] arguments = invocation.arguments(codec);
        if (request.text("measure").equals("work")) {
            return new WorkCounter(session, invocation.subject()).count(() -> invocation.call(arguments));
        }
        Object result = null;
        for (int turn = 0; turn < step.times; turn++) {
            renewLimits();
            result = invocation.call(arguments);
        }
        // Encoding is the grader's work, so it gets a time limit of its own.
        session.guard.setClock(seconds);
        return codec == session.lasting ? codec.encode(result) : codec.encodeCopy(result);
    }

    /** Counts the outcomes of many calls: what each returns, or what it leaves in a new copy of its list. */
    private Object tally(Step step, Invocation invocation) {
        boolean hasList = !step.values.isEmpty() && step.values.get(0) instanceof Compound first
                && first.kind.equals("list");
        boolean countsList = request.text("measure").equals("tally of list");
        Map<Object, Integer> counts = new LinkedHashMap<>();
        for (int turn = 0; turn < step.times; turn++) {
            renewLimits();
            Object[] arguments = invocation.arguments(codec);
            Object result = invocation.call(arguments);
            Object outcome = codec.encodeOutcome(hasList && (countsList || result == null) ? arguments[0] : result);
            codec.unbindAll();
            if (Codec.isOversize(outcome)) {
                return outcome;
            }
            counts.put(outcome, counts.getOrDefault(outcome, 0) + 1);
        }
        List<Object> outcomesAndCounts = new ArrayList<>();
        for (Map.Entry<Object, Integer> entry : counts.entrySet()) {
            outcomesAndCounts.add(entry.getKey());
            outcomesAndCounts.add(entry.getValue());
        }
        return outcomesAndCounts;
    }

    private void renewLimits() {
        session.guard.rethrowInterruption();
        session.guard.setClock(seconds);
        if (!listens) {
            session.console.discard();
        }
    }

    /** Returns the check's next line of input, or null at the end of it. */
    private byte[] readLine() {
        Message question = new Message().with("printed", session.console.takeTextIfFollowed());
        String line = session.ask("InputWanted", question, "Input").text("line");
        if (line == null) {
            throw session.guard.interrupt("input");
        }
        return line.isEmpty() ? null : line.getBytes(UTF_8);
    }
}
