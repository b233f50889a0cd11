package puzzle_grader.runtime;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;

/** Maps Python's special methods, such as __len__ and __next__, to a Java object's methods. */
final class Operators {
    /** An operator that is a plain call of the first of these methods that the class has. */
    private record Alias(String operator, int parameterCount, String... names) {}

    private static final List<Alias> ALIASES = List.of(
            new Alias("__iter__", 0, "iterator"),
            new Alias("__len__", 0, "size", "length"),
            new Alias("__contains__", 1, "containsKey", "contains"),
            new Alias("__getitem__", 1, "get"),
            new Alias("__setitem__", 2, "put", "set"));
    private static final List<String> COMPARISONS = List.of("__lt__", "__le__", "__gt__", "__ge__");
    /** The JDK's functional interfaces outside java.util.function. */
    private static final List<Class<?>> FUNCTIONS = List.of(Comparator.class, Runnable.class, Callable.class);

    private final Methods methods;

    Operators(Session session) {
        methods = session.project.methods();
    }

    /** Returns the special methods that the objects of a class support. */
    List<String> of(Class<?> type) {
        List<String> operators = new ArrayList<>();
        for (Alias alias : ALIASES) {
            if (methods.first(type, alias.parameterCount, alias.names) != null) {
                operators.add(alias.operator);
            }
        }
        if (isIterator(type)) {
            operators.addAll(List.of("__iter__", "__next__"));
        }
        if (Map.class.isAssignableFrom(type)) {
            operators.add("__iter__");
        }
        if (Comparable.class.isAssignableFrom(type)) {
            operators.addAll(COMPARISONS);
        }
        if (methods.first(type, 0, "toString") != null) {
            operators.addAll(List.of("__str__", "__repr__"));
        }
        // An enum's members are equal only to themselves, which the judge can tell without asking.
        if (!Enum.class.isAssignableFrom(type)) {
            if (methods.first(type, 1, "equals") != null) {
                operators.add("__eq__");
            }
            if (methods.first(type, 0, "hashCode") != null) {
                operators.add("__hash__");
            }
        }
        if (functionalMethod(type) != null) {
            operators.add("__call__");
        }
        return operators;
    }

    boolean isIterator(Class<?> type) {
        return methods.first(type, 0, "hasNext") != null && methods.first(type, 0, "next") != null;
    }

    /** Returns the call for the special method that a step names. */
    Invocation bind(Object subject, Step step) {
        Class<?> type = subject.getClass();
        Overloads overloads = new Overloads(type, step.values);
        Method method = step.name.equals("__call__") ? functionalMethod(type) : aliased(type, step.name, overloads);
        if (method != null && overloads.choose(List.of(method)) != null) {
            return new Invocation.OfMethod(method, subject, overloads);
        }
        Function<Object[], Object> function = switch (step.name) {
            case "__iter__" -> none -> subject instanceof Map<?, ?> map ? map.keySet().iterator() : subject;
            case "__next__" -> none -> next(subject);
            case "__str__", "__repr__" -> none -> subject.toString();
            case "__hash__" -> none -> subject.hashCode();
            case "__eq__" -> other -> areEqual(subject, other[0]);
            case "__lt__", "__le__", "__gt__", "__ge__" -> other -> compare(subject, step.name, other[0]);
            default -> throw new Guard.PythonError("TypeError", type.getSimpleName() + " has no " + step.name);
        };
        return new Invocation.OfFunction(subject, step.values, null, function);
    }

    private Method aliased(Class<?> type, String operator, Overloads overloads) {
        for (Alias alias : ALIASES) {
            if (alias.operator.equals(operator)) {
                Method found = methods.first(type, alias.parameterCount, alias.names);
                return found == null ? null : overloads.choose(methods.callable(type, found.getName()));
            }
        }
        return null;
    }

    private Object next(Object iterator) {
        if (!Boolean.TRUE.equals(Reflection.invoke(methods.first(iterator.getClass(), 0, "hasNext"), iterator))) {
            throw new Guard.PythonError("StopIteration", "");
        }
        return Reflection.invoke(methods.first(iterator.getClass(), 0, "next"), iterator);
    }

    /** Compares two objects by the student's `equals`, unless one of them also equals a fresh object. */
    private static boolean areEqual(Object one, Object other) {
        return equalsAnything(one) || equalsAnything(other) ? one == other : one.equals(other);
    }

    private static boolean equalsAnything(Object value) {
        try {
            return value.equals(new Object());
        } catch (RuntimeException refused) {
            return false;
        }
    }

    @SuppressWarnings("unchecked")
    private static boolean compare(Object one, String operator, Object other) {
        int order = ((Comparable<Object>) one).compareTo(other);
        return switch (operator) {
            case "__lt__" -> order < 0;
            case "__le__" -> order <= 0;
            case "__gt__" -> order > 0;
            default -> order >= 0;
        };
    }

    /** Returns the one abstract method of the functional interface that a class implements, or null. */
    private Method functionalMethod(Class<?> type) {
        for (Class<?> ancestor : Reflection.ancestry(type)) {
            boolean mayBeFunction = ancestor.isInterface() && !Iterable.class.isAssignableFrom(ancestor)
                    && (Project.isStudents(ancestor) || ancestor.getName().startsWith("java.util.function.")
                            || FUNCTIONS.contains(ancestor));
            if (mayBeFunction) {
                List<Method> required = Reflection.abstractMethods(ancestor);
                if (required.size() == 1) {
                    required.get(0).trySetAccessible();
                    return required.get(0);
                }
            }
        }
        return null;
    }
}
