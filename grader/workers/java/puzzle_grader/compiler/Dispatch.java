package puzzle_grader.compiler;

import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** Works out which methods a call may run, and which classes have a method. */
final class Dispatch {
    private final Elements elements;
    private final Types types;
    private final List<ExecutableElement> own;

    Dispatch(Source source, List<ExecutableElement> own) {
        this.elements = source.task.getElements();
        this.types = source.task.getTypes();
        this.own = own;
    }

    /** Returns the class of a type, which for a type variable is its bound, or null. */
    TypeElement classOf(TypeMirror type) {
        if (type == null) {
            return null;
        }
        return switch (type.getKind()) {
            case DECLARED, TYPEVAR -> (TypeElement) types.asElement(types.erasure(type));
            default -> null;
        };
    }

    boolean isOutsideJdk(TypeElement type) {
        return type != null && elements.getModuleOf(type) != null && elements.getModuleOf(type).isUnnamed();
    }

    /** Returns the student's methods that take the place of a method in a class or below it. */
    List<ExecutableElement> overriders(ExecutableElement method, TypeElement receiver) {
        return own.stream()
                .filter(other -> overrides(other, method) && lineage(ownerOf(other)).contains(receiver))
                .toList();
    }

    /** Returns a class and all its ancestors, nearest first. */
    List<TypeElement> lineage(TypeElement start) {
        List<TypeElement> found = new ArrayList<>(List.of(start));
        for (int index = 0; index < found.size(); index++) {
            for (TypeMirror base : types.directSupertypes(found.get(index).asType())) {
                if (types.asElement(base) instanceof TypeElement ancestor && !found.contains(ancestor)) {
                    found.add(ancestor);
                }
            }
        }
        return found;
    }

    /** Returns a class's method of this name that takes no arguments, or null. */
    ExecutableElement method(TypeElement owner, String name) {
        return lineage(owner).stream()
                .flatMap(ancestor -> ElementFilter.methodsIn(ancestor.getEnclosedElements()).stream())
                .filter(method -> method.getSimpleName().contentEquals(name) && method.getParameters().isEmpty())
                .findFirst()
                .orElse(null);
    }

    boolean has(TypeElement owner, Element member) {
        return elements.getAllMembers(owner).stream()
                .anyMatch(other -> other.getSimpleName().equals(member.getSimpleName()));
    }

    /** Returns the methods by which a class serves as an Iterator, a Comparator or the like. */
    List<ExecutableElement> callbacks(TypeElement made) {
        List<ExecutableElement> found = new ArrayList<>();
        for (TypeElement base : lineage(made)) {
            if (base.getAnnotation(FunctionalInterface.class) != null
                    || base.getQualifiedName().contentEquals("java.util.Iterator")) {
                for (ExecutableElement wanted : ElementFilter.methodsIn(base.getEnclosedElements())) {
                    found.addAll(overriders(wanted, made));
                }
            }
        }
        return found;
    }

    private boolean overrides(ExecutableElement method, ExecutableElement other) {
        return method.getSimpleName().equals(other.getSimpleName())
                && elements.overrides(method, other, ownerOf(method));
    }

    static TypeElement ownerOf(Element member) {
        return (TypeElement) member.getEnclosingElement();
    }
}
