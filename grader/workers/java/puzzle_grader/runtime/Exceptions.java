package puzzle_grader.runtime;

import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.EmptyStackException;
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
            return name.equals("IndexError") ? asCallersExpect(session.project, text) : inJdk(name, text);
        }
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (List.of(constructor.getParameterTypes()).equals(List.of(String.class))) {
                return (Throwable) Reflection.invoke(constructor, null, text);
            }
        }
        return (Throwable) Reflection.plainInstance(type);
    }

    /** Returns that one of Java's three kinds of IndexError which the nearest of the student's callers names. */
    private static RuntimeException asCallersExpect(Project project, String text) {
        List<RuntimeException> kinds =
                List.of(new IndexOutOfBoundsException(text), new NoSuchElementException(text), new EmptyStackException());
        List<String> callers = Arrays.stream(new Throwable().getStackTrace())
                .map(StackTraceElement::getClassName)
                .filter(name -> project.fileOf(name) != null)
                .skip(1) // The class that the stand-in replaces.
                .toList();
        for (String caller : callers) {
            for (RuntimeException kind : kinds) {
                if (project.refersTo(caller, kind.getClass())) {
                    return kind;
                }
            }
        }
        return kinds.get(0);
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
