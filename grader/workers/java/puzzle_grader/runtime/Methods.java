package puzzle_grader.runtime;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the methods of a class, own or inherited, less those that are overridden. */
final class Methods {
    private final Map<Class<?>, Map<String, List<Method>>> written = new HashMap<>();
    private final Map<Class<?>, Map<String, List<Method>>> callable = new HashMap<>();

    /** Returns the methods of exactly this name that the student wrote. A null name has none. */
    List<Method> written(Class<?> type, String name) {
        Map<String, List<Method>> byName = written.get(type);
        if (byName == null) {
            byName = new HashMap<>();
            written.put(type, byName);
        }
        List<Method> found = byName.get(name);
        if (found == null) {
            found = name == null ? List.of() : find(type, false, name);
            byName.put(name, found);
        }
        return found;
    }

    /** Returns the methods of this name in any spelling: the student's first, and then the JDK's. */
    List<Method> callable(Class<?> type, String name) {
        return callable(type).getOrDefault(Names.normalize(name), List.of());
    }

    /** Returns the student's methods and those inherited from the JDK, apart from Object's, by normalized name. */
    Map<String, List<Method>> callable(Class<?> type) {
        if (!callable.containsKey(type)) {
            Map<String, List<Method>> byName = new LinkedHashMap<>();
            for (Method method : find(type, false, null)) {
                add(byName, Names.normalize(method.getName()), method);
            }
            for (Method method : find(type, true, null)) {
                add(byName, Names.normalize(method.getName()), method);
            }
            callable.put(type, byName);
        }
        return callable.get(type);
    }

    /** Returns the first method that has one of the names and so many parameters, or null. */
    Method first(Class<?> type, int parameterCount, String... names) {
        for (String name : names) {
            for (Method method : callable(type, name)) {
                if (method.getParameterCount() == parameterCount) {
                    return method;
                }
            }
        }
        return null;
    }

    static List<String> parameterTypeNames(Method method) {
        List<String> names = new ArrayList<>();
        for (Class<?> type : method.getParameterTypes()) {
            names.add(type.getCanonicalName());
        }
        return names;
    }

    private static void add(Map<String, List<Method>> byName, String name, Method method) {
        byName.putIfAbsent(name, new ArrayList<>());
        byName.get(name).add(method);
    }

    /** Returns the JDK's methods or the student's that have a name, or all of them if it is null. */
    private static List<Method> find(Class<?> type, boolean inJdk, String name) {
        List<Method> found = new ArrayList<>();
        Set<String> signatures = new HashSet<>();
        for (Class<?> ancestor : Reflection.ancestry(type)) {
            if (inJdk ? !Reflection.isPublicInJdk(ancestor) : !Project.isStudents(ancestor)) {
                continue;
            }
            List<Method> declared = new ArrayList<>();
            for (Method method : ancestor.getDeclaredMethods()) {
                if (name == null || method.getName().equals(name)) {
                    declared.add(method);
                }
            }
            if (declared.size() > 1) {
                // Reflection promises no order, and a grade must not depend on it.
                declared.sort(Comparator.comparing(Method::toString));
            }
            for (Method method : declared) {
                boolean isUsable = inJdk ? isPublicOnObjects(method) : !method.isSynthetic();
                if (isUsable && signatures.add(method.getName() + parameterTypeNames(method))) {
                    method.trySetAccessible();
                    found.add(method);
                }
            }
        }
        return found;
    }

    private static boolean isPublicOnObjects(Method method) {
        return Modifier.isPublic(method.getModifiers()) && !Modifier.isStatic(method.getModifiers());
    }
}
