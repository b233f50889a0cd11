package puzzle_grader.runtime;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import puzzle_grader.protocol.Message;

/** Describes classes, so that the judge can mirror them. */
final class Shapes {
    private final Session session;

    Shapes(Session session) {
        this.session = session;
    }

    /** Returns a ClassShape for a class and for each of its ancestors but Object, the class itself last. */
    List<Message> withAncestors(Class<?> type) {
        List<Message> shapes = new ArrayList<>();
        for (Class<?> ancestor : Reflection.ancestry(type)) {
            if (ancestor != Object.class) {
                shapes.add(0, shapeOf(ancestor));
            }
        }
        return shapes;
    }

    /** Describes one class. Its interfaces are not among its bases, since Python might find no order for them. */
    private Message shapeOf(Class<?> type) {
        Class<?> base = type.getSuperclass();
        boolean hasBase = base != null && base != Object.class;
        return new Message()
                .with("number", session.handles.number(type))
                .with("name", session.handles.nameOf(type))
                .with("module", Project.isStudents(type) ? "submission" : type.getPackageName())
                .with("doc", null)
                .with("bases", hasBase ? List.of(session.handles.number(base)) : List.of())
                .with("methods", type.isInterface() ? List.of() : methodNames(type))
                .with("operators", type.isInterface() ? List.of() : new Operators(session).of(type))
                .with("attributes", List.of());
    }

    /** Returns the name of each method, as it is written and in snake case. */
    private Set<String> methodNames(Class<?> type) {
        Set<String> names = new TreeSet<>();
        for (List<Method> overloads : session.project.methods().callable(type).values()) {
            for (Method method : overloads) {
                names.add(method.getName());
                names.add(Names.snakeCase(method.getName()));
            }
        }
        return names;
    }
}
