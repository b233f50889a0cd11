package puzzle_grader.compiler;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import javax.lang.model.element.Modifier;
import puzzle_grader.protocol.Message;

/** Describes a file of tests from its syntax alone, as languages/java/junit/surveys.py has it. */
final class SuiteSurvey {
    private final Source source;
    private final Javac.Task library;

    SuiteSurvey(Source source, Javac.Task library) {
        this.source = source;
        this.library = library;
    }

    Message ofFile() {
        String name = source.packageName();
        List<String> imports =
                source.unit.getImports().stream().map(line -> line.getQualifiedIdentifier().toString()).toList();
        Set<String> mentions = Survey.mentions(source.unit);
        Set<String> strings = new TreeSet<>();
        for (LiteralTree literal : Source.all(LiteralTree.class, source.unit)) {
            if (literal.getValue() instanceof String text) {
                strings.add(text);
            }
        }
        return new Message()
                .with("package", name)
                .with("imports", imports)
                .with("mentions", mentions)
                .with("strings", strings)
                .with("library_classes", libraryClasses(imports))
                .with("classes", classesAmong(
                        source.unit.getTypeDecls(), new TreePath(source.unit), name.isEmpty() ? "" : name + "."));
    }

    /** Returns the class that each bare name stands for, if no class of the student's has that name. */
    private Map<String, String> libraryClasses(List<String> imports) {
        List<String> prefixes = new ArrayList<>(List.of("java.lang."));
        imports.stream().filter(name -> name.endsWith(".*")).forEach(name -> prefixes.add(name.replace("*", "")));
        Set<String> names = new TreeSet<>();
        Source.all(IdentifierTree.class, source.unit).forEach(name -> names.add(name.getName().toString()));
        Map<String, String> found = new TreeMap<>();
        for (String name : names) {
            if (Character.isUpperCase(name.charAt(0)) && imports.stream().noneMatch(it -> it.endsWith("." + name))) {
                prefixes.stream().filter(it -> library.hasClass(it + name)).forEach(it -> found.put(name, it + name));
            }
        }
        return found;
    }

    private List<Message> classesAmong(List<? extends Tree> members, TreePath parent, String prefix) {
        List<Message> classes = new ArrayList<>();
        for (Tree member : members) {
            if (member instanceof ClassTree tree) {
                classes.add(ofClass(new TreePath(parent, tree), prefix + tree.getSimpleName()));
            }
        }
        return classes;
    }

    private Message ofClass(TreePath path, String binaryName) {
        ClassTree tree = (ClassTree) path.getLeaf();
        List<Tree> bases = new ArrayList<>(tree.getImplementsClause());
        if (tree.getExtendsClause() != null) {
            bases.add(0, tree.getExtendsClause());
        }
        List<Message> methods = new ArrayList<>();
        for (Tree member : tree.getMembers()) {
            if (member instanceof MethodTree method && method.getReturnType() != null) {
                methods.add(heading(new TreePath(path, method), method.getName(), method.getModifiers())
                        .with("parameter_count", method.getParameters().size()));
            }
        }
        boolean isAbstract =
                tree.getKind() != Tree.Kind.CLASS || tree.getModifiers().getFlags().contains(Modifier.ABSTRACT);
        return heading(path, tree.getSimpleName(), tree.getModifiers())
                .with("binary_name", binaryName)
                .with("is_abstract", isAbstract)
                .with("bases", bases.stream().map(base -> base.toString().replaceAll("(?s)<.*", "")).toList())
                .with("methods", methods)
                .with("classes", classesAmong(tree.getMembers(), path, binaryName + "$"));
    }

    private Message heading(TreePath path, CharSequence name, ModifiersTree modifiers) {
        Message annotations = new Message();
        for (AnnotationTree annotation : modifiers.getAnnotations()) {
            Message values = new Message();
            for (ExpressionTree argument : annotation.getArguments()) {
                if (argument instanceof AssignmentTree named) {
                    values.put(named.getVariable().toString(), textOf(named.getExpression()));
                } else {
                    values.put("value", textOf(argument));
                }
            }
            annotations.put(annotation.getAnnotationType().toString(), values);
        }
        String comment = source.trees.getDocComment(path);
        return new Message()
                .with("name", name.toString())
                .with("line", source.lineAt(source.start(path.getLeaf())))
                .with("last_line", source.lineAt(source.end(path.getLeaf()) - 1))
                .with("modifiers", modifiers.getFlags().stream().map(Modifier::toString).toList())
                .with("comment", comment == null ? "" : comment)
                .with("annotations", annotations);
    }

    /** Returns the value of a literal or of strings that are joined, and the source of anything else. */
    private static String textOf(ExpressionTree tree) {
        if (tree instanceof BinaryTree sum && tree.getKind() == Tree.Kind.PLUS && tree.toString().contains("\"")) {
            return textOf(sum.getLeftOperand()) + textOf(sum.getRightOperand());
        }
        return String.valueOf(tree instanceof LiteralTree literal ? literal.getValue() : tree);
    }
}
