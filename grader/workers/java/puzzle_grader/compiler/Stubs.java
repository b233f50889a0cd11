package puzzle_grader.compiler;

import static java.util.stream.Collectors.joining;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.util.ElementFilter;

/** Writes the classes of an analysed file with no bodies, values, private members or comments. */
final class Stubs {
    private static final String UNWRITTEN = "throw new UnsupportedOperationException(\"Not written yet.\");\n";
    private static final Set<Modifier> KEPT = Set.of(Modifier.PUBLIC, Modifier.PROTECTED, Modifier.PRIVATE,
            Modifier.ABSTRACT, Modifier.DEFAULT, Modifier.STATIC, Modifier.FINAL);

    private final Source source;

    Stubs(Source source) {
        this.source = source;
    }

    /** Returns the text of each top-level class, by its full name. The classes in it have their full names too. */
    Map<String, String> byClass() {
        Map<String, String> stubs = new LinkedHashMap<>();
        for (Tree tree : source.unit.getTypeDecls()) {
            if (tree instanceof ClassTree
                    && source.element(new TreePath(source.unit), tree) instanceof TypeElement type) {
                stubs.put(type.getQualifiedName().toString(), ofClass(type));
            }
        }
        return stubs;
    }

    private String ofClass(TypeElement type) {
        if (type.getKind() == ElementKind.ANNOTATION_TYPE) {
            return modifiers(type) + "@interface " + type.getSimpleName() + " {\n}\n";
        }
        List<String> members = new ArrayList<>();
        if (type.getKind() == ElementKind.ENUM) {
            members.add(type.getEnclosedElements().stream()
                    .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
                    .map(Element::getSimpleName)
                    .collect(joining(", ", "", ";\n")));
        }
        for (Element member : type.getEnclosedElements()) {
            if (!member.getModifiers().contains(Modifier.PRIVATE) && source.isWritten(source.trees.getTree(member))) {
                members.add(ofMember(member, type));
            }
        }
        for (TypeElement inner : ElementFilter.typesIn(type.getEnclosedElements())) {
            boolean isNamed = String.join("", members).contains(inner.getQualifiedName());
            if (inner.getModifiers().contains(Modifier.PRIVATE) && isNamed) {
                members.add(ofClass(inner));
            }
        }
        members.removeIf(String::isEmpty);
        return heading(type) + " {\n" + String.join("\n", members).indent(4).replaceAll("(?m)^ +$", "") + "}\n";
    }

    private String heading(TypeElement type) {
        String heading = modifiers(type) + type.getKind().name().toLowerCase(Locale.ROOT) + " " + type.getSimpleName()
                + Signatures.typeParameters(
                        type.getTypeParameters().stream().map(it -> (TypeVariable) it.asType()).toList());
        if (type.getKind() == ElementKind.RECORD) {
            heading += type.getRecordComponents().stream()
                    .map(part -> part.asType() + " " + part.getSimpleName())
                    .collect(joining(", ", "(", ")"));
        }
        if (type.getKind() == ElementKind.CLASS && !type.getSuperclass().toString().equals("java.lang.Object")) {
            heading += " extends " + type.getSuperclass();
        }
        if (!type.getInterfaces().isEmpty()) {
            heading += type.getKind().isInterface() ? " extends " : " implements ";
        }
        return heading + Signatures.listed(type.getInterfaces(), ", ");
    }

    private String ofMember(Element member, TypeElement owner) {
        if (member instanceof TypeElement inner) {
            return ofClass(inner);
        }
        if (member instanceof VariableElement field && field.getKind() == ElementKind.FIELD) {
            String value = field.getModifiers().contains(Modifier.FINAL) ? " = " + zeroOf(field.asType()) : "";
            return modifiers(field) + field.asType() + " " + field.getSimpleName() + value + ";\n";
        }
        if (!(member instanceof ExecutableElement method)) {
            return "";
        }
        String heading = modifiers(method) + Signatures.heading(method, (ExecutableType) method.asType());
        if (method.getModifiers().contains(Modifier.ABSTRACT) && owner.getKind() != ElementKind.ENUM) {
            return heading + ";\n";
        }
        return heading + " {\n" + (firstCall(method) + UNWRITTEN).indent(4) + "}\n";
    }

    /** Returns the call of another constructor that a constructor cannot do without, with blank arguments. */
    private String firstCall(ExecutableElement method) {
        MethodTree tree = source.trees.getTree(method);
        if (method.getKind() != ElementKind.CONSTRUCTOR) {
            return "";
        }
        for (MethodInvocationTree call : Source.all(MethodInvocationTree.class, tree.getBody())) {
            String word = call.getMethodSelect().toString();
            TreePath path = source.trees.getPath(source.unit, call.getMethodSelect());
            if (word.matches("this|super") && source.trees.getElement(path) instanceof ExecutableElement called) {
                boolean isRecord = method.getEnclosingElement().getKind() == ElementKind.RECORD;
                boolean hasPlainOne = ElementFilter.constructorsIn(called.getEnclosingElement().getEnclosedElements())
                        .stream().anyMatch(other -> other.getParameters().isEmpty());
                if (word.equals("this") && !isRecord) {
                    return firstCall(called);
                }
                return hasPlainOne && word.equals("super") ? "" : ((ExecutableType) source.trees.getTypeMirror(path))
                        .getParameterTypes().stream()
                        .map(type -> "(" + type.toString().replace("...", "[]") + ") " + zeroOf(type))
                        .collect(joining(", ", word + "(", ");\n"));
            }
        }
        return "";
    }

    /** Returns the modifiers that are written, less any that would not fit a stub. */
    private String modifiers(Element element) {
        boolean isInEnum = element.getEnclosingElement().getKind() == ElementKind.ENUM;
        Tree tree = source.trees.getTree(element);
        String before = source.text.substring(source.start(tree), source.end(tree)).split("[{=;]", 2)[0];
        boolean isImplied = element.getEnclosingElement().getKind().isInterface()
                || (element instanceof TypeElement && element.getKind() != ElementKind.CLASS);
        return element.getModifiers().stream()
                .filter(word -> KEPT.contains(word) && !(isInEnum && word == Modifier.ABSTRACT))
                .filter(word -> !isImplied || before.matches("(?s).*\\b" + word + "\\b.*"))
                .filter(word -> element.getKind() != ElementKind.RECORD || word != Modifier.FINAL)
                .map(word -> word + " ")
                .collect(joining());
    }

    private static String zeroOf(TypeMirror type) {
        if (type.toString().equals("java.lang.String")) {
            return "\"\"";
        }
        return type.toString().equals("boolean") ? "false" : type.getKind().isPrimitive() ? "0" : "null";
    }
}
