package puzzle_grader.runtime;

import java.util.List;
import java.util.Map;
import puzzle_grader.protocol.Message;

/** A declared class: the student's names for it and its methods, and which hooks are on for it. */
final class DeclaredClass {
    final String name;
    /** Null if the submission has no such class. */
    final String binaryName;
    /** Whether it is declared as a class or a module, and not as an interface, an exception or a helper. */
    final boolean isClass;
    /** Whether a stand-in answers for all of its methods. */
    final boolean isReplaced;
    /** Whether a stand-in answers for any of its methods. */
    final boolean hasStandIn;
    final boolean isWatched;
    final boolean skipsConstructor;
    final Map<String, DeclaredMethod> methods;
    /** Kept by the recorder, which records only the outermost call. */
    int callsUnderWay;

    private final int constructorParameters;
    private final List<String> standIns;
    private final List<String> watched;

    DeclaredClass(Message binding, Map<String, DeclaredMethod> methods, Message setup) {
        this.methods = methods;
        name = binding.text("name");
        binaryName = binding.text("binary_name");
        isClass = List.of("class", "module").contains(binding.text("kind"));
        standIns = setup.list("stand_ins");
        watched = setup.list("watched");
        isReplaced = standIns.contains(name);
        isWatched = watched.contains(name);
        skipsConstructor = isReplaced && setup.list("timed_out").contains(name + "." + Names.CONSTRUCTOR);
        boolean divertsAny = false;
        if (!standIns.isEmpty()) {
            for (String method : methods.keySet()) {
                divertsAny |= diverts(method);
            }
        }
        hasStandIn = isClass && divertsAny;
        DeclaredMethod constructor = methods.get(Names.CONSTRUCTOR);
        constructorParameters = constructor == null || constructor.isVariadic ? 0 : constructor.parameterCount;
    }

    /** Returns the declared method that the student gave this name, or null. */
    DeclaredMethod methodSpelt(String spelling) {
        for (DeclaredMethod method : methods.values()) {
            if (spelling.equals(method.spelling)) {
                return method;
            }
        }
        return null;
    }

    /** Returns whether a constructor, of the class with this binary name, can be the declared one. */
    boolean isMadeBy(String writtenIn, Object[] arguments) {
        return writtenIn.equals(binaryName) && arguments.length >= constructorParameters;
    }

    boolean diverts(String method) {
        return isReplaced || (!standIns.isEmpty() && standIns.contains(name + "." + method));
    }

    boolean records(String method) {
        return isWatched || watched.contains(name + "." + method);
    }
}
