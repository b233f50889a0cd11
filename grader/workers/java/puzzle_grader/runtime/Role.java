package puzzle_grader.runtime;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import puzzle_grader.protocol.Message;

/** A declared class: the student's name for it and its methods, and what the judge wants of it now. */
final class Role {
    final String name;
    final String binaryName;
    final boolean isClass;
    final boolean isWhole;
    final boolean hasStandIn;
    final boolean isWatched;
    final boolean skipsConstructor;
    final int constructorParameters;
    final Map<String, Message> methods = new LinkedHashMap<>();

    private final List<String> standIns;
    private final List<String> watched;

    Role(Message declaration, Message setup) {
        name = declaration.text("name");
        binaryName = declaration.text("binary_name");
        isClass = List.of("class", "module").contains(declaration.text("kind"));
        standIns = setup.list("stand_ins");
        watched = setup.list("watched");
        isWhole = standIns.contains(name);
        isWatched = watched.contains(name);
        skipsConstructor = isWhole && setup.list("stalled").contains(name + "." + Session.CONSTRUCTOR);
        boolean divertsAny = false;
        for (Object each : declaration.list("methods")) {
            Message method = Message.of(each);
            methods.put(method.text("name"), method);
            divertsAny |= diverts(method.text("name"));
        }
        hasStandIn = isClass && divertsAny;
        Message constructor = methods.get(Session.CONSTRUCTOR);
        constructorParameters =
                constructor == null || constructor.is("variadic") ? 0 : constructor.list("parameters").size();
    }

    /** Finds the declared method that the student gave this name. */
    Message spelt(String spelling) {
        for (Message method : methods.values()) {
            if (spelling.equals(method.text("spelling"))) {
                return method;
            }
        }
        return null;
    }

    boolean diverts(String method) {
        return isWhole || standIns.contains(name + "." + method);
    }

    boolean records(String method) {
        return isWatched || watched.contains(name + "." + method);
    }
}
