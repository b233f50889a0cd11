package puzzle_grader.compiler;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.EmptyStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** What a method does, as far as its syntax shows. */
final class MethodBody {
    private static final Set<String> MUTATORS =
            Set.of("add", "addAll", "clear", "put", "remove", "replace", "set", "sort");
    /** A literal, or an empty array, collection or Optional. */
    private static final Pattern CONSTANT = Pattern.compile(
            "true|false|-?[\\d.]+[LF]?|\"[^\"]*\"|'[^']+'|new \\w+(\\[0?\\])+(\\{\\})?"
            + "|new \\w+(<.*>)?\\(\\)|\\w+\\.(of|empty\\w*)\\(\\)");

    private final MethodTree method;
    private final List<? extends StatementTree> statements;

    MethodBody(MethodTree method) {
        this.method = method;
        statements = method.getBody() == null ? List.of() : method.getBody().getStatements();
    }

    /** Returns whether it is empty, returns nothing or null, or throws UnsupportedOperationException. */
    boolean doesNothing() {
        return statements.stream().allMatch(MethodBody::isIdle);
    }

    /** Returns its normalized name and its answer if all that it does is return a constant, or else null. */
    String placeholder() {
        if (statements.size() != 1 || !(statements.get(0) instanceof ReturnTree only)) {
            return null;
        }
        String answer = String.valueOf(only.getExpression());
        String name = method.getName().toString().replace("_", "").toLowerCase(Locale.ROOT);
        return CONSTANT.matcher(answer).matches() ? name + " " + answer : null;
    }

    /** Returns the names of the methods that it calls. */
    Set<String> calls() {
        Set<String> names = new TreeSet<>();
        for (MethodInvocationTree call : Source.all(MethodInvocationTree.class, method)) {
            names.add(lastName(call.getMethodSelect()));
        }
        return names;
    }

    /** Returns the names of the methods that it calls on anything but its own object or class. */
    Set<String> callsOutside(String className) {
        Set<String> names = new TreeSet<>();
        for (MethodInvocationTree call : Source.all(MethodInvocationTree.class, method)) {
            if (call.getMethodSelect() instanceof MemberSelectTree select
                    && !List.of("this", className).contains(lastName(select.getExpression()))) {
                names.add(lastName(select));
            }
        }
        return names;
    }

    /** Returns the fields of its own object that it assigns to or alters in place. */
    Set<String> changedFields() {
        List<String> locals =
                Source.all(VariableTree.class, method).stream().map(local -> local.getName().toString()).toList();
        Set<String> fields = new TreeSet<>();
        for (ExpressionTree expression : Source.all(ExpressionTree.class, method)) {
            ExpressionTree target = changedBy(expression);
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

    /** Returns the name that an expression ends in, or an empty string. */
    static String lastName(Tree tree) {
        if (tree instanceof IdentifierTree name) {
            return name.getName().toString();
        }
        return tree instanceof MemberSelectTree select ? select.getIdentifier().toString() : "";
    }

    private static boolean isIdle(StatementTree statement) {
        if (statement instanceof ReturnTree leaving) {
            return leaving.getExpression() == null || leaving.getExpression().getKind() == Tree.Kind.NULL_LITERAL;
        }
        return statement instanceof EmptyStatementTree
                || (statement instanceof ThrowTree && statement.toString().contains("UnsupportedOperation"));
    }

    /** Returns what an expression assigns to or alters, or null. */
    static ExpressionTree changedBy(ExpressionTree tree) {
        if (tree instanceof MethodInvocationTree call && call.getMethodSelect() instanceof MemberSelectTree select) {
            return MUTATORS.contains(lastName(select)) ? select.getExpression() : null;
        }
        if (tree instanceof UnaryTree unary) {
            return tree.getKind().name().endsWith("CREMENT") ? unary.getExpression() : null;
        }
        if (tree instanceof CompoundAssignmentTree assignment) {
            return assignment.getVariable();
        }
        return tree instanceof AssignmentTree assignment ? assignment.getVariable() : null;
    }
}
