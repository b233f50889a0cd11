package puzzle_grader.compiler;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the statements of one method that only print, or build text to print. They do not count as work. */
final class DebugPrinting {
    private static final Pattern PRINT = Pattern.compile("(System\\.)?(out|err)\\.(print\\w*|format)|IO\\.print\\w*");
    private static final Pattern CONSOLE_PRINT = Pattern.compile("System\\.(out|err)\\.(print\\w*|format)");
    private static final Pattern MAKES_TEXT =
            Pattern.compile("(.*\\.)?toString|String\\.(format|join|valueOf)|(.*\\.)?Arrays\\.deepToString");

    private final Set<String> locals = new HashSet<>();
    /** The local strings that are used only for printing. */
    private final Set<String> printed = new HashSet<>();

    DebugPrinting(MethodTree method) {
        List<ExpressionStatementTree> statements = Source.all(ExpressionStatementTree.class, method);
        for (VariableTree local : Source.all(VariableTree.class, method)) {
            String name = local.getName().toString();
            locals.add(name);
            if (String.valueOf(local.getType()).matches("String(Builder|Buffer)?")) {
                long inPrints = uses(name, statements.stream().filter(DebugPrinting::prints).toList());
                long inOwn = uses(
                        name, statements.stream().filter(statement -> name.equals(target(statement))).toList());
                if (inPrints > 0 && inPrints + inOwn == uses(name, List.of(method))) {
                    printed.add(name);
                }
            }
        }
    }

    boolean isOnlyPrinted(VariableTree local) {
        return printed.contains(local.getName().toString());
    }

    boolean makesText(ExpressionStatementTree statement) {
        return prints(statement) || printed.contains(target(statement));
    }

    /** Returns whether a loop builds or prints text, and changes nothing but local variables. */
    boolean onlyPrints(Tree loop) {
        List<ExpressionStatementTree> statements = Source.all(ExpressionStatementTree.class, loop);
        return statements.stream().anyMatch(this::makesText)
                && statements.stream().allMatch(statement -> makesText(statement) || assignsLocal(statement));
    }

    /** Returns whether a statement prints to the console, and its arguments do no more than make text. */
    static boolean canBeSkipped(ExpressionStatementTree statement) {
        return statement.getExpression() instanceof MethodInvocationTree print
                && CONSOLE_PRINT.matcher(print.getMethodSelect().toString()).matches()
                && Source.all(ExpressionTree.class, print).stream().noneMatch(part -> part != print && mayAct(part));
    }

    /** Returns whether an expression, apart from its operands, may do more than give a value. */
    private static boolean mayAct(ExpressionTree part) {
        if (part instanceof MethodInvocationTree call) {
            return !MAKES_TEXT.matcher(call.getMethodSelect().toString()).matches();
        }
        return part instanceof NewClassTree || MethodBody.changedBy(part) != null;
    }

    private boolean assignsLocal(ExpressionStatementTree statement) {
        return !(statement.getExpression() instanceof MethodInvocationTree) && locals.contains(target(statement));
    }

    private static boolean prints(ExpressionStatementTree statement) {
        return statement.getExpression() instanceof MethodInvocationTree call
                && PRINT.matcher(call.getMethodSelect().toString()).matches();
    }

    /** Returns the variable that a statement assigns to or starts its chain of calls from, or "". */
    private static String target(ExpressionStatementTree statement) {
        ExpressionTree part = statement.getExpression();
        while (part instanceof MethodInvocationTree call && call.getMethodSelect() instanceof MemberSelectTree select) {
            part = select.getExpression();
        }
        if (part instanceof AssignmentTree assignment) {
            part = assignment.getVariable();
        } else if (part instanceof CompoundAssignmentTree assignment) {
            part = assignment.getVariable();
        } else if (part instanceof UnaryTree unary) {
            part = unary.getExpression();
        }
        return part instanceof IdentifierTree name ? name.getName().toString() : "";
    }

    private static long uses(String name, List<? extends Tree> trees) {
        return trees.stream()
                .flatMap(tree -> Source.all(IdentifierTree.class, tree).stream())
                .filter(identifier -> identifier.getName().contentEquals(name))
                .count();
    }
}
