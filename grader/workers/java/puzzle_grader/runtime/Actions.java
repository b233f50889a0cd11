package puzzle_grader.runtime;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;

/** Finds the code for an action on an object whose class is not declared. */
final class Actions {
    private final Session session;
    private final Methods methods;

    Actions(Session session) {
        this.session = session;
        methods = session.project.methods();
    }

    Invocation bind(Step step) {
        return switch (step.action) {
            case "operator" -> new Operators(session).bind(step.subject, step);
            case "method" -> method(step.subject, step.name, step.values);
            case "get" -> get(step.subject, step.name);
            case "set" -> set(step.subject, step.name, step.values);
            default -> throw noAttribute(step.subject, step.name);
        };
    }

    private Invocation method(Object subject, String name, List<Object> values) {
        Class<?> type = Reflection.classOf(subject);
        List<Method> candidates = methods.callable(type, name);
        if (candidates.isEmpty()) {
            throw noAttribute(subject, name);
        }
        Overloads overloads = new Overloads(type, values);
        Method method = overloads.choose(candidates);
        if (method == null) {
            String text = candidates.get(0).getName() + " does not take " + values.size() + " arguments";
            throw new Guard.PythonError("TypeError", text);
        }
        return new Invocation.OfMethod(method, subject, overloads);
    }

    /** Returns the reading of a field, or else the call of its getter or of a record's accessor. */
    private Invocation get(Object subject, String name) {
        Field field = field(subject, name);
        if (field != null) {
            return new Invocation.OfFunction(subject, List.of(), field.getName(), none -> read(field, subject));
        }
        Class<?> type = Reflection.classOf(subject);
        Method getter = methods.first(type, 0, "get" + name, "is" + name, name);
        if (getter == null || name.startsWith("_")) {
            throw noAttribute(subject, name);
        }
        return new Invocation.OfMethod(getter, subject, new Overloads(type, List.of()));
    }

    /** Returns the assignment of a field, or else the call of its setter. */
    private Invocation set(Object subject, String name, List<Object> values) {
        Field field = field(subject, name);
        if (field == null) {
            return method(subject, "set_" + name, values);
        }
        return new Assignment(subject, field, values.get(0));
    }

    /** Returns the student's field of this name in any spelling, unless it is private. */
    private static Field field(Object subject, String name) {
        Field found = null;
        for (Class<?> type = Reflection.classOf(subject); Project.isStudents(type); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                boolean isOpen = !Modifier.isPrivate(field.getModifiers()) && !field.isSynthetic();
                boolean isBetter = found == null || (field.getName().equals(name) && !found.getName().equals(name));
                if (isOpen && isBetter && Names.match(field.getName(), name)) {
                    field.setAccessible(true);
                    found = field;
                }
            }
        }
        return found;
    }

    private static Object read(Field field, Object subject) {
        try {
            return field.get(subject);
        } catch (IllegalAccessException refused) {
            throw Reflection.unchecked(refused);
        }
    }

    private Guard.PythonError noAttribute(Object subject, String name) {
        String owner = subject == null ? "Java code" : session.handles.nameOf(Reflection.classOf(subject));
        return new Guard.PythonError("AttributeError", owner + " has no " + name);
    }

    private record Assignment(Object subject, Field field, Object value) implements Invocation {
        @Override
        public Object[] arguments(Codec codec) {
            JavaType type = JavaType.of(Reflection.classOf(subject)).resolve(field.getGenericType());
            return new Object[] {codec.convert(value, type)};
        }

        @Override
        public Object call(Object[] arguments) {
            try {
                field.set(subject, arguments[0]);
                return null;
            } catch (IllegalAccessException isFinal) {
                throw new Guard.PythonError("AttributeError", field.getName() + " cannot be assigned");
            }
        }

        @Override
        public String spelling() {
            return field.getName();
        }
    }
}
