package puzzle_grader.runtime;

import java.lang.reflect.Constructor;
import java.util.List;
import java.util.NoSuchElementException;

/** Makes the Java exception for one that a stand-in or a callback has raised in Python. */
final class Exceptions {
    private Exceptions() {}

    /** Returns an exception of the student's declared class of that name, or else the JDK's nearest. */
    static Throwable named(Session session, String name, String text) {
        DeclaredClass declared = session.declared.get(name);
        boolean exists = declared != null && declared.binaryName != null;
        Class<?> type = exists ? session.project.load(declared.binaryName) : Object.class;
        if (!Throwable.class.isAssignableFrom(type)) {
            return inJdk(name, text);
        }
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (List.of(constructor.getParameterTypes()).equals(List.of(String.class))) {
                return (Throwable) Reflection.invoke(constructor, null, text);
            }
        }
        return (Throwable) Reflection.plainInstance(type);
    }

    /** Returns the JDK's nearest exception to one of Python's built-in ones. */
    static RuntimeException inJdk(String name, String text) {
        return switch (name) {
            case "ValueError", "TypeError" -> new IllegalArgumentException(text);
            case "IndexError" -> new IndexOutOfBoundsException(text);
            case "KeyError", "LookupError", "StopIteration" -> new NoSuchElementException(text);
            case "ZeroDivisionError" -> new ArithmeticException(text);
            case "NotImplementedError" -> new UnsupportedOperationException(text);
            default -> new IllegalStateException(text);
        };
    }
}
