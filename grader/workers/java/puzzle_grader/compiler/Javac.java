package puzzle_grader.compiler;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import puzzle_grader.protocol.Libraries;
import puzzle_grader.protocol.Message;

/** Runs the JDK's compiler on sources in memory, and keeps its output in memory. */
final class Javac {
    // Joining strings the old way spares each worker the tens of milliseconds that linking takes.
    private static final List<String> OPTIONS =
            List.of("-proc:none", "-g", "-Xlint:none", "-nowarn", "-implicit:none", "-XDstringConcat=inline");

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager library = compiler.getStandardFileManager(null, null, null);
    /** The files of each package of the JDK and the jars, with their binary names. They never change. */
    private final Map<List<Object>, List<JavaFileObject>> listings = new HashMap<>();
    private final Map<JavaFileObject, String> binaryNames = new IdentityHashMap<>();

    /** `jars` come after the course's own. */
    Javac(List<String> jars) throws IOException {
        List<File> classPath = new ArrayList<>(List.of(new File(System.getProperty("java.class.path"))));
        classPath.addAll(Libraries.JARS);
        jars.forEach(jar -> classPath.add(new File(jar)));
        library.setLocation(StandardLocation.CLASS_PATH, classPath);
        library.setLocation(StandardLocation.SOURCE_PATH, List.of());
    }

    Task task(Map<String, String> sources, boolean seesHooks) {
        return new Task(sources, seesHooks, Map.of());
    }

    /** Returns a task that sees the hooks, and some classes that are compiled already, in Base64 by name. */
    Task task(Map<String, String> sources, Map<String, String> compiled) {
        return new Task(sources, true, compiled);
    }

    /** Lists a package of the JDK or the jars. Every run of the compiler asks for much the same ones. */
    private List<JavaFileObject> listOnce(JavaFileManager.Location location, String name, Set<JavaFileObject.Kind> kinds)
            throws IOException {
        List<Object> wanted = List.of(location, name, Set.copyOf(kinds));
        List<JavaFileObject> listed = listings.get(wanted);
        if (listed == null) {
            listed = new ArrayList<>();
            for (JavaFileObject file : library.list(location, name, kinds, false)) {
                listed.add(file);
                binaryNames.put(file, library.inferBinaryName(location, file));
            }
            // A submission can make up any number of names, so a package that is absent is not kept.
            if (!listed.isEmpty()) {
                listings.put(wanted, listed);
            }
        }
        return listed;
    }

    /** One run of the compiler. */
    final class Task {
        private final List<Message> errors = new ArrayList<>();
        private final List<Input> inputs = new ArrayList<>();
        private final Message classes = new Message();
        private final Message files = new Message();
        private final JavacTask task;

        private Task(Map<String, String> sources, boolean seesHooks, Map<String, String> compiled) {
            sources.forEach((path, text) -> inputs.add(new Input(inputs.size(), path, text)));
            task = (JavacTask) compiler.getTask(
                    Writer.nullWriter(), new Manager(seesHooks, compiled), this::report, OPTIONS, null, inputs);
        }

        List<Source> parse() throws IOException {
            List<Source> parsed = new ArrayList<>();
            for (CompilationUnitTree unit : task.parse()) {
                Input input = inputs.get(parsed.size());
                parsed.add(new Source(input.path, input.text, unit, task));
            }
            return parsed;
        }

        void analyze() throws IOException {
            task.analyze();
        }

        /** Returns the bytes of each class, and the file that it came from. */
        Message generate() throws IOException {
            task.generate();
            return new Message().with("classes", classes).with("files", files);
        }

        boolean hasClass(String name) {
            TypeElement found = task.getElements().getTypeElement(name);
            return found != null && found.getModifiers().contains(Modifier.PUBLIC);
        }

        List<Message> errors() {
            return errors;
        }

        List<Message> errorsIn(String path) {
            return errors.stream().filter(error -> error.text("file").equals(path)).toList();
        }

        private void report(Diagnostic<? extends JavaFileObject> diagnostic) {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                errors.add(new Message()
                        .with("file", diagnostic.getSource() instanceof Input input ? input.path : "")
                        .with("line", Math.max(1, diagnostic.getLineNumber()))
                        .with("position", diagnostic.getPosition())
                        .with("text", diagnostic.getMessage(Locale.ROOT))
                        .with("code", diagnostic.getCode()));
            }
        }

        private final class Manager extends ForwardingJavaFileManager<JavaFileManager> {
            private final boolean seesHooks;
            private final Map<String, String> compiled;

            Manager(boolean seesHooks, Map<String, String> compiled) {
                super(library);
                this.seesHooks = seesHooks;
                this.compiled = compiled;
            }

            @Override
            public Iterable<JavaFileObject> list(
                    Location location, String name, Set<JavaFileObject.Kind> kinds, boolean recurse)
                    throws IOException {
                boolean isHidden = name.startsWith("puzzle_grader") && !seesHooks;
                Iterable<JavaFileObject> listed = isHidden ? List.of()
                        : recurse ? super.list(location, name, kinds, true)
                        : listOnce(location, name, kinds);
                if (location != StandardLocation.CLASS_PATH || compiled.isEmpty()) {
                    return listed;
                }
                List<JavaFileObject> all = new ArrayList<>();
                compiled.forEach((binaryName, code) -> {
                    if (binaryName.substring(0, Math.max(0, binaryName.lastIndexOf('.'))).equals(name)) {
                        all.add(new Compiled(binaryName, code));
                    }
                });
                listed.forEach(all::add);
                return all;
            }

            @Override
            public String inferBinaryName(Location location, JavaFileObject file) {
                String name = file instanceof Compiled known ? known.binaryName : binaryNames.get(file);
                return name == null ? super.inferBinaryName(location, file) : name;
            }

            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location location, String name, JavaFileObject.Kind kind, FileObject source) {
                files.put(name, source instanceof Input input ? input.path : "");
                return new SimpleJavaFileObject(URI.create("memory:/output"), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return new ByteArrayOutputStream() {
                            @Override
                            public void close() {
                                classes.put(name, Base64.getEncoder().encodeToString(toByteArray()));
                            }
                        };
                    }
                };
            }
        }
    }

    private static final class Compiled extends SimpleJavaFileObject {
        final String binaryName;
        final String code;

        Compiled(String binaryName, String code) {
            super(URI.create("memory:/compiled.class"), Kind.CLASS);
            this.binaryName = binaryName;
            this.code = code;
        }

        @Override
        public InputStream openInputStream() {
            return new ByteArrayInputStream(Base64.getDecoder().decode(code));
        }
    }

    private static final class Input extends SimpleJavaFileObject {
        final String path;
        final String text;

        Input(int number, String path, String text) {
            super(URI.create("memory:/" + number + "/" + path.replaceAll(".*/|[^\\w.]", "")), Kind.SOURCE);
            this.path = path;
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        /** Allows a public class in a file of any name, since an LMS renames files. */
        @Override
        public boolean isNameCompatible(String name, Kind kind) {
            return !name.contains("-");
        }
    }
}
