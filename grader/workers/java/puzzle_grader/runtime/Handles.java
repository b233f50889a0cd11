package puzzle_grader.runtime;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import puzzle_grader.protocol.Message;

/** Numbers the objects that are not copied, so that the judge can refer to them. */
final class Handles {
    private final List<Object> objects = new ArrayList<>();
    private final Map<Object, Integer> numbers = new IdentityHashMap<>();
    /** The objects made in this request, by the place of their step. The judge has no number for them yet. */
    private final Map<Integer, Object> made = new HashMap<>();
    private final Map<String, String> declaredNames = new HashMap<>();

    Handles(Collection<DeclaredClass> classes) {
        for (DeclaredClass declared : classes) {
            declaredNames.put(declared.binaryName, declared.name);
        }
    }

    /** Returns an object by its number. Below zero, that is -1 minus the place of the step that made it. */
    Object object(int number) {
        return number >= 0 ? objects.get(number) : made.get(-1 - number);
    }

    int number(Object value) {
        Integer known = numbers.putIfAbsent(value, objects.size());
        if (known != null) {
            return known;
        }
        objects.add(value);
        return objects.size() - 1;
    }

    /** Remembers the object that a step has made, and returns its number. */
    int addMade(int place, Object value) {
        made.put(place, value);
        return number(value);
    }

    /** Returns the handle to an object, as the protocol carries it. */
    Message export(Object value) {
        Class<?> type = value instanceof Enum<?> member ? member.getDeclaringClass() : Reflection.classOf(value);
        Message handle = new Message()
                .with("kind", "object")
                .with("number", number(value))
                .with("class", number(type))
                .with("name", nameOf(type));
        return value instanceof Enum<?> member ? handle.with("member", member.name()) : handle;
    }

    /** Returns what the judge calls a class. One that no source code can name is named after what it implements. */
    String nameOf(Class<?> type) {
        if (type.isAnonymousClass() || type.isSynthetic()) {
            return nameOf(type.getInterfaces().length > 0 ? type.getInterfaces()[0] : type.getSuperclass());
        }
        if (!Project.isStudents(type)) {
            for (Class<?> ancestor : Reflection.ancestry(type)) {
                if (Reflection.isPublicInJdk(ancestor)) {
                    return ancestor.getSimpleName();
                }
            }
        }
        return declaredNames.getOrDefault(type.getName(), type.getSimpleName());
    }
}
