package puzzle_grader.runtime;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import puzzle_grader.protocol.JsonReader;
import puzzle_grader.protocol.Message;

/** The compiled submission, and the loader of its classes. */
final class Project {
    /** The binary name of the class to run, or null. */
    final String program;
    final double cpuSeconds;
    /** A JavaClassBinding for each declared class. */
    final List<Message> bindings;
    /** The methods of each declared class, by the names that checks use. */
    final Map<String, Map<String, DeclaredMethod>> declaredMethods = new LinkedHashMap<>();

    private final Map<String, byte[]> code = new TreeMap<>();
    private final Map<String, String> files;
    private final Map<String, String> allFiles;
    private final List<Message> sites;
    /** Whether the code includes a JUnit suite, whose jars are on the worker's own class path. */
    private final boolean hasSuite;
    private Loader loader;
    private Methods methods = new Methods();
    private Fields fields = new Fields();
    private Method[] hooked;

    Project(Message request) {
        Message compiled = (Message) JsonReader.read(request.text("code"));
        for (Map.Entry<String, String> entry : compiled.<String>map("classes").entrySet()) {
            code.put(entry.getKey(), Base64.getDecoder().decode(entry.getValue()));
        }
        files = compiled.map("files");
        allFiles = Map.copyOf(files);
        hasSuite = compiled.is("has_suite");
        loader = new Loader();
        files.values().removeAll(request.list("provided"));
        sites = compiled.list("sites");
        hooked = new Method[sites.size()];
        program = request.text("program");
        cpuSeconds = request.message("limits").number("cpu_seconds");
        bindings = request.list("classes");
        for (Message binding : bindings) {
            Map<String, DeclaredMethod> byName = new LinkedHashMap<>();
            for (Message method : binding.<Message>list("methods")) {
                byName.put(method.text("name"), new DeclaredMethod(method));
            }
            declaredMethods.put(binding.text("name"), byName);
        }
    }

    static boolean isStudents(Class<?> type) {
        return type != null && type.getClassLoader() instanceof Loader;
    }

    /** Loads the classes afresh, unless none has static state. Classes that are kept run faster. */
    void reload() {
        if (loader.holdsState()) {
            loader.close();
            loader = new Loader();
            methods = new Methods();
            fields = new Fields();
            hooked = new Method[sites.size()];
        }
    }

    Class<?> load(String binaryName) {
        try {
            return loader.loadClass(binaryName);
        } catch (ClassNotFoundException absent) {
            throw new NoClassDefFoundError(binaryName);
        }
    }

    /** Returns the student's enum of this name, however it is spelt, or null. */
    Class<?> enumNamed(String name) {
        for (String binaryName : code.keySet()) {
            int start = Math.max(binaryName.lastIndexOf('.'), binaryName.lastIndexOf('$')) + 1;
            if (Names.match(binaryName.substring(start), name) && load(binaryName).isEnum()) {
                return load(binaryName);
            }
        }
        return null;
    }

    /** Returns the source file of a class, or null if the class is not the student's. */
    String fileOf(String binaryName) {
        return files.get(binaryName);
    }

    /** Returns the source file of a class of the suite or a provided one, or null for any other. */
    String courseFileOf(String binaryName) {
        return files.containsKey(binaryName) ? null : allFiles.get(binaryName);
    }

    /** Returns whether one of the student's classes names a type, as it does to catch it. */
    boolean refersTo(String binaryName, Class<?> type) {
        byte[] bytes = code.getOrDefault(binaryName, new byte[0]);
        return new String(bytes, StandardCharsets.ISO_8859_1).contains(type.getName().replace('.', '/'));
    }

    ClassLoader loader() {
        return loader;
    }

    Methods methods() {
        return methods;
    }

    Fields fields() {
        return fields;
    }

    int siteCount() {
        return sites.size();
    }

    /** Returns the class, the name and the parameter types of the method that has a hook. */
    Message site(int number) {
        return sites.get(number);
    }

    /** Returns the method that has a hook, or null if reflection cannot find it. */
    Method methodAt(int number) {
        if (hooked[number] == null) {
            Message site = site(number);
            for (Method method : load(site.text("class")).getDeclaredMethods()) {
                if (method.getName().equals(site.text("name")) && !method.isBridge()
                        && Methods.parameterTypeNames(method).equals(site.list("parameters"))) {
                    method.setAccessible(true);
                    hooked[number] = method;
                }
            }
        }
        return hooked[number];
    }

    /** Lets the student's classes see the JDK, the course's jars and the hooks, and nothing else of the worker's. */
    private final class Loader extends Resources {
        private final List<Class<?>> defined = new ArrayList<>();
        private int knownStateless;
        private boolean usedLibrary;

        Loader() {
            // Maven and Gradle run tests with assertions on.
            setDefaultAssertionStatus(hasSuite);
        }

        /** Does not ask its parent for the worker's classes, which are on the boot class path. */
        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith("puzzle_grader.")) {
                return super.loadClass(name, resolve);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded == null ? findClass(name) : loaded;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] bytes = code.get(name);
            if (bytes != null) {
                Class<?> type = defineClass(name, bytes, 0, bytes.length);
                defined.add(type);
                return type;
            }
            for (Class<?> shared : List.of(Hooks.class, Library.class, TextConsole.class, SuiteHooks.class)) {
                if (shared.getName().equals(name)) {
                    return shared;
                }
            }
            if (hasSuite && isOnClassPath(name)) {
                return ClassLoader.getSystemClassLoader().loadClass(name);
            }
            Class<?> fromLibrary = super.findClass(name);
            usedLibrary = true;
            return fromLibrary;
        }

        private boolean isOnClassPath(String name) {
            try {
                ClassLoader.getSystemClassLoader().loadClass(name);
                return !name.startsWith("puzzle_grader.") || name.startsWith("puzzle_grader.adapters.");
            } catch (ClassNotFoundException absent) {
                return false;
            }
        }

        boolean holdsState() {
            for (; knownStateless < defined.size(); knownStateless++) {
                for (Field field : defined.get(knownStateless).getDeclaredFields()) {
                    if (Modifier.isStatic(field.getModifiers()) && !Reflection.isConstant(field)) {
                        return true;
                    }
                }
            }
            return usedLibrary;
        }
    }
}
