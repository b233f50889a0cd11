package puzzle_grader.compiler;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import puzzle_grader.protocol.Message;

/** Answers the requests about a suite of JUnit tests, with the system's jars on the class path. */
final class SuiteCompiler {
    private final Javac javac;

    SuiteCompiler(List<String> libraries) throws IOException {
        javac = new Javac(libraries);
    }

    /** Describes each file of tests, and rewrites it to run under the grader. */
    Message read(Map<String, String> sources) throws IOException {
        Javac.Task task = javac.task(sources, false);
        Javac.Task library = javac.task(Map.of(), false);
        Message surveys = new Message();
        Message rewritten = new Message();
        List<Source> parsed = task.parse();
        if (!task.errors().isEmpty()) {
            return new Message().with("errors", task.errors());
        }
        for (Source source : parsed) {
            surveys.put(source.path, new SuiteSurvey(source, library).ofFile());
            Edits edits = new Edits(source);
            new SuiteEdits(source, edits).scan(source.unit, null);
            rewritten.put(source.path, edits.applied());
        }
        return new Message().with("surveys", surveys).with("rewritten", rewritten);
    }

    /** Compiles what can be compiled. Each part that cannot is taken out, and has a fault in the reply. */
    Message compile(Message request) throws IOException {
        boolean isStudents = request.is("is_students");
        Repairs repairs = new Repairs(request, !isStudents);
        Map<String, String> texts = new LinkedHashMap<>(request.map("sources"));
        while (!texts.isEmpty()) {
            Javac.Task task = javac.task(texts, request.map("classes"));
            List<Source> parsed = task.parse();
            boolean parses = task.errors().isEmpty();
            if (parses) {
                task.analyze();
            }
            if (task.errors().isEmpty()) {
                Message code = isStudents ? withHooks(parsed) : task.generate();
                if (task.errors().isEmpty()) {
                    return repairs.addedTo(code);
                }
            }
            texts = repairs.repaired(parsed, task, parses);
        }
        return repairs.addedTo(new Message());
    }

    /** Writes each class of a solution without its code. */
    Message stubs(Map<String, String> sources) throws IOException {
        Javac.Task task = javac.task(sources, false);
        List<Source> parsed = task.parse();
        if (task.errors().isEmpty()) {
            task.analyze();
        }
        if (!task.errors().isEmpty()) {
            return new Message().with("errors", task.errors());
        }
        Message stubs = new Message();
        parsed.forEach(source -> stubs.putAll(new Stubs(source).byClass()));
        return new Message().with("rewritten", stubs);
    }

    private Message withHooks(List<Source> parsed) throws IOException {
        List<Object> sites = new ArrayList<>();
        Map<String, String> hooked = new LinkedHashMap<>();
        for (Source source : parsed) {
            Edits edits = new Edits(source);
            new EntryHooks(source, edits, sites).scan(source.unit, null);
            new LibraryCalls(source, edits).scan(source.unit, null);
            new Traps(source, edits).scan(source.unit, null);
            hooked.put(source.path, edits.applied());
        }
        Javac.Task task = javac.task(hooked, true);
        Message code = task.generate().with("sites", sites);
        if (!task.errors().isEmpty()) {
            throw new AssertionError("the hooks do not compile: " + task.errors());
        }
        return code;
    }
}
