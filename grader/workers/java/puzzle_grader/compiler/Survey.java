package puzzle_grader.compiler;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;
import puzzle_grader.protocol.Message;

/** Describes a file from its syntax alone, as languages/java/surveys.py has it. Offsets count UTF-16 units. */
final class Survey {
    private final Source source;
    /** Those of the template. A method that only returns one of them is a stub. */
    private final Set<String> placeholders;
    private final List<Message> classes = new ArrayList<>();

    Survey(Source source, Set<String> placeholders) {
        this.source = source;
        this.placeholders = placeholders;
    }

    static Message ofUnreadableFile() {
        Message error = new Message().with("line", 1).with("text", "the code is too deeply nested to read");
        return new Message().with("classes", List.of()).with("error", error);
    }

    Message ofFile(List<Message> errors) {
        TreePath top = new TreePath(source.unit);
        String name = source.packageName();
        for (Tree type : source.unit.getTypeDecls()) {
            if (type instanceof ClassTree owner) {
                addClass(new TreePath(top, owner), name.isEmpty() ? "" : name + ".");
            }
        }
        List<Message> imports = source.unit.getImports().stream().map(this::ofImport).toList();
        return new Message()
                .with("package", name)
                .with("classes", classes)
                .with("error", errors.isEmpty() ? null : errors.get(0))
                .with("imports", imports.stream().map(statement -> statement.text("name")).toList())
                .with("import_statements", imports)
                .with("mentions", mentions(source.unit))
                .with("runs", classes.stream().anyMatch(owner -> owner.is("has_main")))
                .with("layout", errors.isEmpty() ? new Layout(source).faults() : List.of());
    }

    private Message ofImport(ImportTree tree) {
        return new Message()
                .with("name", tree.getQualifiedIdentifier().toString())
                .with("static", tree.isStatic())
                .with("line", source.lineAt(source.start(tree)))
                .with("start", source.start(tree))
                .with("end", source.end(tree));
    }

    private void addClass(TreePath path, String prefix) {
        ClassTree tree = (ClassTree) path.getLeaf();
        Message survey = heading(path, tree.getSimpleName().toString(), tree.getModifiers());
        classes.add(survey);
        boolean isRecord = tree.getKind() == Tree.Kind.RECORD;
        boolean isEnum = tree.getKind() == Tree.Kind.ENUM;
        List<Message> methods = new ArrayList<>();
        List<Message> components = new ArrayList<>();
        List<String> constants = new ArrayList<>();
        for (Tree member : tree.getMembers()) {
            if (member instanceof MethodTree method) {
                methods.add(ofMethod(new TreePath(path, method), tree));
            } else if (member instanceof ClassTree inner) {
                addClass(new TreePath(path, inner), prefix + tree.getSimpleName() + "$");
            } else if (isEnum && member instanceof VariableTree field && !source.isWritten(field.getType())) {
                constants.add(field.getName().toString());
            } else if (isRecord && member instanceof VariableTree field
                    && !field.getModifiers().getFlags().contains(Modifier.STATIC)) {
                components.add(new Message()
                        .with("name", field.getName().toString())
                        .with("type", String.valueOf(field.getType())));
            }
        }
        String superclass = tree.getExtendsClause() == null ? "" : tree.getExtendsClause().toString();
        List<String> interfaces = texts(tree.getImplementsClause());
        List<String> bases = new ArrayList<>(interfaces);
        if (!superclass.isEmpty()) {
            bases.add(0, superclass);
        }
        survey.with("binary_name", prefix + tree.getSimpleName())
                .with("is_interface", tree.getKind() == Tree.Kind.INTERFACE)
                .with("is_enum", isEnum)
                .with("is_record", isRecord)
                .with("type_parameters", texts(tree.getTypeParameters()))
                .with("superclass", superclass)
                .with("interfaces", interfaces)
                .with("bases", bases.stream().map(base -> base.replaceAll("(?s)<.*|^[\\w.]*\\.", "")).toList())
                .with("components", components)
                .with("constants", constants)
                .with("empty", tree.getMembers().stream().allMatch(Survey::isVersionNumber))
                .with("has_code", isRecord || (isEnum && methods.isEmpty())
                        || methods.stream().anyMatch(method -> !method.is("stub")))
                .with("has_main", methods.stream().anyMatch(method -> method.text("name").equals("main")))
                .with("mentions", mentions(tree))
                .with("start", source.start(tree))
                .with("end", source.end(tree))
                .with("last_line", source.lineAt(source.end(tree) < 0 ? source.text.length() : source.end(tree) - 1))
                .with("methods", methods);
    }

    private Message ofMethod(TreePath path, ClassTree owner) {
        MethodTree tree = (MethodTree) path.getLeaf();
        MethodBody body = new MethodBody(tree);
        boolean isConstructor = tree.getName().contentEquals("<init>");
        Set<Modifier> flags = tree.getModifiers().getFlags();
        boolean hasBody = source.isWritten(tree.getBody());
        String placeholder = body.placeholder();
        return heading(path, (isConstructor ? owner.getSimpleName() : tree.getName()).toString(), tree.getModifiers())
                .with("is_constructor", isConstructor)
                .with("overrides", tree.getModifiers().getAnnotations().toString().contains("Override"))
                .with("private", flags.contains(Modifier.PRIVATE))
                .with("static", flags.contains(Modifier.STATIC))
                .with("abstract", tree.getBody() == null)
                .with("stub", body.doesNothing() || (placeholder != null && placeholders.contains(placeholder)))
                .with("placeholder", placeholder)
                .with("type_parameters", texts(tree.getTypeParameters()))
                .with("parameters", tree.getParameters().stream().map(given -> given.getName().toString()).toList())
                .with("types", tree.getParameters().stream().map(given -> String.valueOf(given.getType())).toList())
                .with("returns", isConstructor ? "" : String.valueOf(tree.getReturnType()))
                .with("throws", texts(tree.getThrows()))
                .with("changes", body.changedFields())
                .with("calls", body.calls())
                .with("outside_calls", body.callsOutside(owner.getSimpleName().toString()))
                .with("body_start", hasBody ? source.start(tree.getBody()) : -1)
                .with("body_end", hasBody ? source.end(tree.getBody()) : -1)
                .with("last_line", source.lineAt(source.end(tree) - 1));
    }

    /** Returns a definition's name, its Javadoc, and the line of the name, which is below any annotations. */
    private Message heading(TreePath path, String name, ModifiersTree modifiers) {
        int from = Math.max(0, Math.max(source.start(path.getLeaf()), source.end(modifiers)));
        Matcher found = Pattern.compile("\\b" + Pattern.quote(name) + "\\b").matcher(source.text);
        boolean isFound = from <= source.text.length() && found.find(from);
        String comment = source.trees.getDocComment(path);
        return new Message()
                .with("name", name)
                .with("line", source.lineAt(isFound ? found.start() : from))
                .with("comment", comment == null ? "" : comment);
    }

    private static List<String> texts(List<? extends Tree> trees) {
        return trees.stream().map(Object::toString).toList();
    }

    private static boolean isVersionNumber(Tree member) {
        return member instanceof VariableTree field && field.getName().contentEquals("serialVersionUID");
    }

    static Set<String> mentions(Tree tree) {
        Set<String> names = new TreeSet<>();
        for (ExpressionTree expression : Source.all(ExpressionTree.class, tree)) {
            names.add(MethodBody.lastName(expression));
        }
        names.remove("");
        return names;
    }
}
