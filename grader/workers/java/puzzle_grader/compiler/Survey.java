package puzzle_grader.compiler;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.EmptyStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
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

/** What can be told of a file from its syntax alone. Places in the text count UTF-16 units. */
final class Survey {
    private static final Set<String> MUTATORS =
            Set.of("add", "addAll", "clear", "put", "remove", "replace", "set", "sort");
    private static final Pattern CONSTANT =
            Pattern.compile("null|true|false|-?[\\d.]+[LF]?|\"[^\"]*\"|new \\w+(\\[0?\\])+(\\{\\})?");

    private final Source source;
    private final List<Message> classes = new ArrayList<>();

    Survey(Source source) {
        this.source = source;
    }

    static Message ofUnreadable(String path) {
        Message error = new Message().with("line", 1).with("text", "the code is too deeply nested to read");
        return new Message().with("classes", List.of()).with("error", error);
    }

    Message ofFile(List<Message> errors) {
        TreePath top = new TreePath(source.unit);
        String name = source.unit.getPackageName() == null ? "" : source.unit.getPackageName().toString();
        for (Tree type : source.unit.getTypeDecls()) {
            if (type instanceof ClassTree owner) {
                addClass(new TreePath(top, owner), name.isEmpty() ? "" : name + ".");
            }
        }
        return new Message()
                .with("package", name)
                .with("classes", classes)
                .with("error", errors.isEmpty() ? null : errors.get(0))
                .with("imports",
                        source.unit.getImports()
                                .stream()
                                .map(each -> each.getQualifiedIdentifier().toString())
                                .toList())
                .with("mentions", mentions(source.unit))
                .with("runs", classes.stream().anyMatch(each -> each.is("has_main")))
                .with("layout", errors.isEmpty() ? new Layout(source).faults() : List.of());
    }

    private void addClass(TreePath path, String prefix) {
        ClassTree tree = (ClassTree) path.getLeaf();
        List<Message> methods = new ArrayList<>();
        List<Tree> bases = new ArrayList<>(tree.getImplementsClause());
        if (tree.getExtendsClause() != null) {
            bases.add(0, tree.getExtendsClause());
        }
        Message survey = placed(path, tree.getSimpleName().toString(), tree.getModifiers());
        classes.add(survey);
        for (Tree member : tree.getMembers()) {
            if (member instanceof MethodTree method) {
                methods.add(ofMethod(new TreePath(path, method), tree));
            } else if (member instanceof ClassTree inner) {
                addClass(new TreePath(path, inner), prefix + tree.getSimpleName() + "$");
            }
        }
        boolean hasComponents = tree.getKind() == Tree.Kind.RECORD;
        survey.with("binary_name", prefix + tree.getSimpleName())
                .with("is_interface", tree.getKind() == Tree.Kind.INTERFACE)
                .with("bases",
                        bases.stream().map(each -> each.toString().replaceAll("(?s)<.*|^[\\w.]*\\.", "")).toList())
                .with("empty", tree.getMembers().stream().allMatch(Survey::isVersionNumber))
                .with("has_code", hasComponents || methods.stream().anyMatch(each -> !each.is("stub")))
                .with("has_main", methods.stream().anyMatch(each -> each.text("name").equals("main")))
                .with("mentions", mentions(tree))
                .with("start", source.start(tree))
                .with("end", source.end(tree))
                .with("last_line", source.lineAt(source.end(tree) < 0 ? source.text.length() : source.end(tree) - 1))
                .with("methods", methods);
    }

    private Message ofMethod(TreePath path, ClassTree owner) {
        MethodTree tree = (MethodTree) path.getLeaf();
        boolean isConstructor = tree.getName().contentEquals("<init>");
        Set<Modifier> flags = tree.getModifiers().getFlags();
        boolean hasBody = source.isWritten(tree.getBody());
        Set<String> calls = new TreeSet<>();
        Set<String> outsideCalls = new TreeSet<>();
        for (MethodInvocationTree call : Source.all(MethodInvocationTree.class, tree)) {
            calls.add(lastName(call.getMethodSelect()));
            if (call.getMethodSelect() instanceof MemberSelectTree select
                    && !List.of("this", owner.getSimpleName().toString()).contains(lastName(select.getExpression()))) {
                outsideCalls.add(lastName(select));
            }
        }
        String returns = isConstructor ? "" : String.valueOf(tree.getReturnType());
        return placed(path, (isConstructor ? owner.getSimpleName() : tree.getName()).toString(), tree.getModifiers())
                .with("is_constructor", isConstructor)
                .with("overrides", tree.getModifiers().getAnnotations().toString().contains("Override"))
                .with("private", flags.contains(Modifier.PRIVATE))
                .with("static", flags.contains(Modifier.STATIC))
                .with("abstract", tree.getBody() == null)
                .with("stub",
                        tree.getBody() == null || tree.getBody().getStatements().stream().allMatch(Survey::isIdle))
                .with("parameters", tree.getParameters().stream().map(each -> each.getName().toString()).toList())
                .with("types", tree.getParameters().stream().map(each -> String.valueOf(each.getType())).toList())
                .with("returns", returns)
                .with("throws", tree.getThrows().stream().map(Object::toString).toList())
                .with("changes", changedFields(tree))
                .with("calls", calls)
                .with("outside_calls", outsideCalls)
                .with("body_start", hasBody ? source.start(tree.getBody()) : -1)
                .with("body_end", hasBody ? source.end(tree.getBody()) : -1)
                .with("last_line", source.lineAt(source.end(tree) - 1));
    }

    /** The line is that of the name, below any annotations. */
    private Message placed(TreePath path, String name, ModifiersTree modifiers) {
        int from = Math.max(0, Math.max(source.start(path.getLeaf()), source.end(modifiers)));
        Matcher found = Pattern.compile("\\b" + Pattern.quote(name) + "\\b").matcher(source.text);
        boolean isFound = from <= source.text.length() && found.find(from);
        String comment = source.trees.getDocComment(path);
        return new Message()
                .with("name", name)
                .with("line", source.lineAt(isFound ? found.start() : from))
                .with("comment", comment == null ? "" : comment);
    }

    private static boolean isVersionNumber(Tree member) {
        return member instanceof VariableTree field && field.getName().contentEquals("serialVersionUID");
    }

    private static boolean isIdle(StatementTree statement) {
        if (statement instanceof ReturnTree leaving) {
            return leaving.getExpression() == null || CONSTANT.matcher(leaving.getExpression().toString()).matches();
        }
        return statement instanceof EmptyStatementTree
                || (statement instanceof ThrowTree && statement.toString().contains("UnsupportedOperation"));
    }

    private static Set<String> mentions(Tree tree) {
        Set<String> names = new TreeSet<>();
        for (ExpressionTree each : Source.all(ExpressionTree.class, tree)) {
            names.add(lastName(each));
        }
        names.remove("");
        return names;
    }

    private static String lastName(Tree tree) {
        return tree instanceof IdentifierTree name ? name.getName().toString()
                : tree instanceof MemberSelectTree select ? select.getIdentifier().toString() : "";
    }

    /** Names the fields of its own object that a method assigns to or alters in place. */
    private static Set<String> changedFields(MethodTree method) {
        List<String> locals =
                Source.all(VariableTree.class, method).stream().map(each -> each.getName().toString()).toList();
        Set<String> fields = new TreeSet<>();
        for (ExpressionTree each : Source.all(ExpressionTree.class, method)) {
            ExpressionTree target = changedBy(each);
            while (target instanceof ArrayAccessTree slot) {
                target = slot.getExpression();
            }
            boolean isBare = target instanceof IdentifierTree && !locals.contains(lastName(target));
            if (isBare
                    || (target instanceof MemberSelectTree select && lastName(select.getExpression()).equals("this"))) {
                fields.add(lastName(target));
            }
        }
        return fields;
    }

    private static ExpressionTree changedBy(ExpressionTree tree) {
        if (tree instanceof MethodInvocationTree call && call.getMethodSelect() instanceof MemberSelectTree select) {
            return MUTATORS.contains(lastName(select)) ? select.getExpression() : null;
        }
        if (tree instanceof UnaryTree whole) {
            return tree.getKind().name().endsWith("CREMENT") ? whole.getExpression() : null;
        }
        return tree instanceof AssignmentTree whole ? whole.getVariable()
                : tree instanceof CompoundAssignmentTree whole ? whole.getVariable() : null;
    }
}
