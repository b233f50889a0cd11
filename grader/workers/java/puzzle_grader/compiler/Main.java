package puzzle_grader.compiler;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import puzzle_grader.protocol.Channel;
import puzzle_grader.protocol.JsonWriter;
import puzzle_grader.protocol.Message;

/** The worker that surveys and compiles for a whole batch. It runs no student code. */
public final class Main implements Channel.Service {
    private final Javac javac = new Javac(List.of());
    private final Map<List<String>, SuiteCompiler> suiteCompilers = new LinkedHashMap<>();

    private Main() throws IOException {}

    public static void main(String[] arguments) throws Exception {
        new Channel(arguments[0]).serve(new Main());
    }

    @Override
    public Message reply(String name, Message request) throws IOException {
        return switch (name) {
            case "SurveyJava" -> survey(request.map("sources"), Set.copyOf(request.list("placeholders")));
            case "CompileJava" -> compile(request.map("sources"));
            case "SurveyUsage" -> surveyUsage(request);
            case "ReadSuite" -> forSuite(request).read(request.map("sources"));
            case "CompileParts" -> forSuite(request).compile(request);
            case "WriteStubs" -> forSuite(request).stubs(request.map("sources"));
            default -> throw new IllegalArgumentException("no request is called " + name);
        };
    }

    private SuiteCompiler forSuite(Message request) throws IOException {
        List<String> libraries = request.list("libraries");
        if (!suiteCompilers.containsKey(libraries)) {
            suiteCompilers.put(libraries, new SuiteCompiler(libraries));
        }
        return suiteCompilers.get(libraries);
    }

    /** Describes each file from its syntax alone. */
    private Message survey(Map<String, String> sources, Set<String> placeholders) throws IOException {
        Message surveys = new Message();
        try {
            Javac.Task task = javac.task(sources, false);
            for (Source source : task.parse()) {
                surveys.put(source.path, new Survey(source, placeholders).ofFile(task.errorsIn(source.path)));
            }
        } catch (StackOverflowError | IllegalStateException tooDeep) {
            for (String path : sources.keySet()) {
                surveys.putAll(sources.size() == 1
                        ? Map.of(path, Survey.ofUnreadableFile())
                        : survey(Map.of(path, sources.get(path)), placeholders).map("surveys"));
            }
        }
        return new Message().with("surveys", surveys);
    }

    /** Describes what each piece of the sources uses. They are known to compile. */
    private Message surveyUsage(Message request) throws IOException {
        Javac.Task task = javac.task(request.map("sources"), false);
        List<Source> parsed = task.parse();
        task.analyze();
        parsed.removeIf(source -> request.list("provided").contains(source.path));
        try {
            Pieces pieces = new Pieces(parsed, Set.copyOf(request.list("placeholders")), request.text("program"));
            for (Source source : parsed) {
                new Uses(source, pieces).scan(source.unit, null);
            }
            return new Message().with("pieces", pieces.described());
        } catch (StackOverflowError tooDeep) {
            return new Message().with("problem", new Message().with("kind", "oversize"));
        }
    }

    /** Returns the errors in the sources as they were written, or else their code with the hooks put in. */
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
        return new Message().with("code", JsonWriter.write(code));
    }
}
