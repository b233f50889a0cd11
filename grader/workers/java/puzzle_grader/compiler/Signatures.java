package puzzle_grader.compiler;

import static java.util.stream.Collectors.joining;

import com.sun.source.tree.ClassTree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.util.ElementFilter;

/** Writes the headings of methods in a file that has been analysed. Every class has its full name. */
final class Signatures {
    private final Source source;

    Signatures(Source source) {
        this.source = source;
    }

    /** Returns the heading of each abstract method that a class inherits and lacks, by its name and types. */
    Map<String, String> unwritten(ClassTree tree) {
        TypeElement owner = (TypeElement) source.trees.getElement(source.trees.getPath(source.unit, tree));
        List<ExecutableElement> methods = ElementFilter.methodsIn(source.task.getElements().getAllMembers(owner));
        Map<String, String> headings = new LinkedHashMap<>();
        for (ExecutableElement method : methods) {
            ExecutableType type = typeIn(owner, method);
            boolean isWritten = methods.stream().anyMatch(other -> !other.getModifiers().contains(Modifier.ABSTRACT)
                    && other.getSimpleName().equals(method.getSimpleName())
                    && source.task.getTypes().isSubsignature(typeIn(owner, other), type));
            if (!isWritten) {
                String name = method.getSimpleName() + "(" + listed(type.getParameterTypes(), ",") + ")";
                headings.put(name, "public " + heading(method, type));
            }
        }
        return headings;
    }

    /** Returns a method's or a constructor's heading, without its modifiers. */
    static String heading(ExecutableElement method, ExecutableType type) {
        List<String> parameters = new ArrayList<>();
        for (TypeMirror parameter : type.getParameterTypes()) {
            parameters.add(parameter + " " + method.getParameters().get(parameters.size()).getSimpleName());
        }
        String name = method.getKind() == ElementKind.CONSTRUCTOR
                ? method.getEnclosingElement().getSimpleName().toString()
                : type.getReturnType() + " " + method.getSimpleName();
        String thrown = type.getThrownTypes().isEmpty() ? "" : " throws " + listed(type.getThrownTypes(), ", ");
        return (typeParameters(type.getTypeVariables()) + " " + name).strip()
                + "(" + String.join(", ", parameters) + ")" + thrown;
    }

    static String typeParameters(List<? extends TypeVariable> variables) {
        return variables.isEmpty() ? "" : variables.stream().map(Signatures::withBounds).collect(joining(", ", "<", ">"));
    }

    static String listed(List<? extends TypeMirror> types, String separator) {
        return types.stream().map(Object::toString).collect(joining(separator));
    }

    private static String withBounds(TypeVariable variable) {
        TypeMirror bound = variable.getUpperBound();
        String bounds = bound.getKind() == TypeKind.INTERSECTION
                ? listed(((IntersectionType) bound).getBounds(), " & ")
                : bound.toString();
        return variable + (bounds.equals("java.lang.Object") ? "" : " extends " + bounds);
    }

    private ExecutableType typeIn(TypeElement owner, ExecutableElement method) {
        return (ExecutableType) source.task.getTypes().asMemberOf((DeclaredType) owner.asType(), method);
    }
}
