package puzzle_grader.compiler;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import puzzle_grader.protocol.Channel;
import puzzle_grader.protocol.Json;
import puzzle_grader.protocol.Message;

/** The compiler that stays warm for a whole batch. It runs no student code. */
public final class Main {
    private final Javac javac = new Javac();

    private Main() throws IOException {}

    public static void main(String[] arguments) throws Exception {
        Main main = new Main();
        new Channel(arguments[0]).serve(request -> request.text("op").equals("survey")
                ? main.survey(request.map("sources"))
                : main.compile(request.map("sources")));
    }

    /** Describes each file from its syntax alone. */
    private Message survey(Map<String, String> sources) throws IOException {
        Message surveys = new Message();
        try {
            Javac.Task task = javac.task(sources, false);
            for (Source source : task.parse()) {
                surveys.put(source.path, new Survey(source).ofFile(task.errorsIn(source.path)));
            }
        } catch (StackOverflowError | IllegalStateException tooDeep) {
            for (String path : sources.keySet()) {
                surveys.putAll(sources.size() == 1
                        ? Map.of(path, Survey.ofUnreadable(path))
                        : survey(Map.of(path, sources.get(path))).map("surveys"));
            }
        }
        return new Message().with("surveys", surveys);
    }

    /** Checks the sources as they were written. Only if they compile are the hooks put in. */
    private Message compile(Map<String, String> sources) throws IOException {
        Javac.Task asWritten = javac.task(sources, false);
        List<Source> parsed = asWritten.parse();
        if (asWritten.errors().isEmpty()) {
            asWritten.analyze();
        }
        if (!asWritten.errors().isEmpty()) {
            return new Message().with("errors", asWritten.errors());
        }
        List<Object> sites = new ArrayList<>();
        Map<String, String> hooked = new LinkedHashMap<>();
        for (Source source : parsed) {
            Edits edits = new Edits(source);
            new MethodHooks(source, edits, sites).scan(source.unit, null);
            new WorkMarks(source, edits).scan(source.unit, null);
            new LibraryCalls(source, edits).scan(source.unit, null);
            new Traps(source, edits).scan(source.unit, null);
            hooked.put(source.path, edits.applied());
        }
        Javac.Task withHooks = javac.task(hooked, true);
        Message code = withHooks.generate().with("sites", sites);
        if (!withHooks.errors().isEmpty()) {
            throw new AssertionError("the hooks do not compile: " + withHooks.errors());
        }
        return new Message().with("code", Json.write(code));
    }
}
