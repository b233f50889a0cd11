package puzzle_grader.runtime;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import puzzle_grader.protocol.Json;
import puzzle_grader.protocol.Message;

/** The compiled submission, and which of its classes and methods answer to the declared ones. */
final class Project {
    final String program;
    final double cpuSeconds;
    /** By the declared name. Each has its `binary_name`, and each of its methods its `spelling`. */
    final Map<String, Message> declarations = new HashMap<>();

    private final Map<String, byte[]> code = new HashMap<>();
    private final Map<String, String> files;
    private final List<Object> sites;
    private Loader loader = new Loader();
    private Map<Class<?>, Map<String, List<Method>>> methods = new HashMap<>();
    private Method[] hooked;

    Project(Message request) {
        Message compiled = Message.of(Json.read(request.text("code")));
        for (Map.Entry<String, String> each : compiled.<String>map("classes").entrySet()) {
            code.put(each.getKey(), Base64.getDecoder().decode(each.getValue()));
        }
        files = compiled.map("files");
        sites = compiled.list("sites");
        hooked = new Method[sites.size()];
        program = request.text("program");
        cpuSeconds = request.number("cpu_seconds");
        for (Object each : request.list("declarations")) {
            declarations.put(Message.of(each).text("name"), Message.of(each));
        }
    }

    /** Loads the classes afresh. Those that keep nothing static are as good as new, and run faster. */
    void reload() {
        if (loader.holdsState()) {
            loader = new Loader();
            methods = new HashMap<>();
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

    boolean isStudents(Class<?> type) {
        return type != null && type.getClassLoader() instanceof Loader;
    }

    int siteCount() {
        return sites.size();
    }

    Message site(int number) {
        return Message.of(sites.get(number));
    }

    Method methodAt(int number) {
        if (hooked[number] == null) {
            Message site = site(number);
            Class<?> owner = load(site.text("class"));
            for (Method each : owner.getDeclaredMethods()) {
                if (each.getName().equals(site.text("name")) && !each.isBridge()
                        && typeNames(each.getParameterTypes()).equals(site.list("parameters"))) {
                    each.setAccessible(true);
                    hooked[number] = each;
                }
            }
        }
        return hooked[number];
    }

    /** Lists the student's methods of a name, own or inherited, less those that are overridden. */
    List<Method> methodsNamed(Class<?> type, String name) {
        Map<String, List<Method>> known = methods.get(type);
        if (known == null) {
            known = methodsOf(type);
            methods.put(type, known);
        }
        return known.getOrDefault(name, List.of());
    }

    static List<String> lineage(Class<?> type) {
        List<String> names = new ArrayList<>();
        for (Class<?> each : ancestry(type)) {
            names.add(each.isArray() ? "array" : each.getSimpleName());
        }
        return names;
    }

    /** Gives the student's frames, outermost first, less each that only passed a call to its hook. */
    List<Message> frames(StackTraceElement[] stack) {
        List<Message> frames = new ArrayList<>();
        boolean cameFromHook = false;
        for (StackTraceElement each : stack) {
            String file = files.get(each.getClassName());
            if (file != null && !cameFromHook && each.getLineNumber() > 0) {
                String owner = each.getClassName().substring(each.getClassName().lastIndexOf('.') + 1);
                String function = each.getMethodName().equals("<init>") ? owner : each.getMethodName();
                frames.add(0, new Message()
                        .with("file", file)
                        .with("line", each.getLineNumber())
                        .with("function", function.startsWith("lambda$") ? "a lambda" : function));
            }
            cameFromHook = each.getClassName().equals(Hooks.class.getName()) && each.getMethodName().equals("call");
        }
        return frames;
    }

    /** Finds the student's line that wants input, past any helper that is given the question. */
    Message askingPlace() {
        Message place = new Message();
        for (StackTraceElement each : new Throwable().getStackTrace()) {
            if (files.containsKey(each.getClassName())) {
                boolean isCaller = !place.isEmpty();
                place.with("file", files.get(each.getClassName())).with("index", each.getLineNumber());
                if (isCaller || !takesText(each)) {
                    break;
                }
            }
        }
        return place;
    }

    private boolean takesText(StackTraceElement frame) {
        for (Method each : methodsNamed(load(frame.getClassName()), frame.getMethodName())) {
            if (Arrays.asList(each.getParameterTypes()).contains(String.class)) {
                return true;
            }
        }
        return false;
    }

    private Map<String, List<Method>> methodsOf(Class<?> type) {
        Map<String, List<Method>> found = new HashMap<>();
        Set<String> signatures = new LinkedHashSet<>();
        for (Class<?> ancestor : ancestry(type)) {
            Method[] declared = isStudents(ancestor) ? ancestor.getDeclaredMethods() : new Method[0];
            // Reflection promises no order, and a grade must not depend on it.
            Arrays.sort(declared, Comparator.comparing(Method::toString));
            for (Method each : declared) {
                if (!each.isSynthetic() && signatures.add(each.getName() + typeNames(each.getParameterTypes()))) {
                    each.setAccessible(true);
                    found.computeIfAbsent(each.getName(), name -> new ArrayList<>()).add(each);
                }
            }
        }
        return found;
    }

    /** Lists a class, its superclasses, and then their interfaces. */
    private static List<Class<?>> ancestry(Class<?> type) {
        List<Class<?>> all = new ArrayList<>();
        for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            all.add(each);
        }
        for (int index = 0; index < all.size(); index++) {
            for (Class<?> each : all.get(index).getInterfaces()) {
                if (!all.contains(each)) {
                    all.add(each);
                }
            }
        }
        return all;
    }

    private static List<String> typeNames(Class<?>[] types) {
        List<String> names = new ArrayList<>();
        for (Class<?> each : types) {
            names.add(each.getCanonicalName());
        }
        return names;
    }

    /** Gives the student's classes the JDK and the hooks, and nothing else of the worker's. */
    private final class Loader extends ClassLoader {
        private final List<Class<?>> defined = new ArrayList<>();
        private int knownStateless;

        Loader() {
            super(ClassLoader.getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] bytes = code.get(name);
            if (bytes != null) {
                defined.add(defineClass(name, bytes, 0, bytes.length));
                return defined.get(defined.size() - 1);
            }
            for (Class<?> shared : List.of(Hooks.class, Library.class, TextConsole.class)) {
                if (shared.getName().equals(name)) {
                    return shared;
                }
            }
            throw new ClassNotFoundException(name);
        }

        boolean holdsState() {
            for (; knownStateless < defined.size(); knownStateless++) {
                for (Field field : defined.get(knownStateless).getDeclaredFields()) {
                    if (Modifier.isStatic(field.getModifiers()) && !Graph.isConstant(field)) {
                        return true;
                    }
                }
            }
            return false;
        }
    }
}
