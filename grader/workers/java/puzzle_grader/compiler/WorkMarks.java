package puzzle_grader.compiler;

import static puzzle_grader.compiler.Source.HOOKS;

import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.util.TreePathScanner;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;

/**
 * Inserts hooks that count work: each iteration of a loop, each slot of a new array, and the length of
 * whatever a library call scans. The hook in a loop also stops the loop if it never ends.
 */
final class WorkMarks extends TreePathScanner<Void, Void> {
    private static final Set<String> SCAN_THEIR_OBJECT = Set.of(
            "clone", "contains", "forEach", "hashCode", "indexOf", "lastIndexOf", "parallelStream",
            "removeAll", "removeIf", "replaceAll", "retainAll", "sort", "stream", "toArray", "toString");
    private static final Set<String> SCAN_THEIR_ARGUMENT = Set.of(
            "addAll", "copy", "deepEquals", "deepToString", "equals", "frequency", "hashCode", "max", "min",
            "mismatch", "reverse", "rotate", "setAll", "shuffle", "sort", "stream", "toString", "fill", "copyOf");

    private final Source source;
    private final Edits edits;
    private DebugPrinting printing;

    WorkMarks(Source source, Edits edits) {
        this.source = source;
        this.edits = edits;
        this.printing = new DebugPrinting(null);
    }

    @Override
    public Void visitMethod(MethodTree tree, Void nothing) {
        DebugPrinting outer = printing;
        printing = new DebugPrinting(tree);
        super.visitMethod(tree, nothing);
        printing = outer;
        return null;
    }

    @Override
    public Void scan(Tree tree, Void nothing) {
        StatementTree body = loopBody(tree);
        if (body != null) {
            edits.wrap(body, "{" + HOOKS + (printing.onlyPrints(tree) ? ".watch();" : ".step();"), "}");
            if (printing.onlyPrints(tree) && !(getCurrentPath().getLeaf() instanceof LabeledStatementTree)) {
                edits.wrap(tree, "try {" + HOOKS + ".hush();", "} finally {" + HOOKS + ".resume();}");
            }
        }
        return super.scan(tree, nothing);
    }

    /** Returns the body of a loop, or null if the tree is not a loop. */
    static StatementTree loopBody(Tree tree) {
        if (tree instanceof ForLoopTree loop) {
            return loop.getStatement();
        }
        if (tree instanceof EnhancedForLoopTree loop) {
            return loop.getStatement();
        }
        if (tree instanceof WhileLoopTree loop) {
            return loop.getStatement();
        }
        if (tree instanceof DoWhileLoopTree loop) {
            return loop.getStatement();
        }
        return null;
    }

    @Override
    public Void visitExpressionStatement(ExpressionStatementTree tree, Void nothing) {
        Tree parent = getCurrentPath().getParentPath().getLeaf();
        boolean isInHeader = parent instanceof ForLoopTree loop && loop.getStatement() != tree;
        if (printing.makesText(tree) && !isInHeader) {
            if (DebugPrinting.canBeSkipped(tree)) {
                edits.wrap(tree, "{if (" + HOOKS + ".prints())", "}");
            }
            edits.wrap(tree, "{" + HOOKS + ".hush();", HOOKS + ".resume();}");
        }
        return super.visitExpressionStatement(tree, nothing);
    }

    @Override
    public Void visitVariable(VariableTree tree, Void nothing) {
        if (printing.isOnlyPrinted(tree) && !tree.getModifiers().getFlags().contains(Modifier.FINAL)) {
            edits.wrap(tree.getInitializer(), HOOKS + ".resume(" + HOOKS + ".hush(), ", ")");
        }
        return super.visitVariable(tree, nothing);
    }

    @Override
    public Void visitNewArray(NewArrayTree tree, Void nothing) {
        tree.getDimensions().forEach(this::countAsLength);
        return super.visitNewArray(tree, nothing);
    }

    @Override
    public Void visitNewClass(NewClassTree tree, Void nothing) {
        if (source.typeName(getCurrentPath(), tree).startsWith("java.util.") && tree.getArguments().size() == 1) {
            countAsScanned(tree.getArguments().get(0));
        }
        return super.visitNewClass(tree, nothing);
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree tree, Void nothing) {
        Element method = source.element(getCurrentPath(), tree.getMethodSelect());
        String owner = method == null ? "" : method.getEnclosingElement().toString();
        String name = method == null ? "" : method.getSimpleName().toString();
        List<? extends ExpressionTree> arguments = tree.getArguments();
        if (owner.equals("java.lang.System") && name.equals("arraycopy")) {
            countAsLength(arguments.get(4));
        } else if (owner.equals("java.util.Arrays") && name.startsWith("copyOf")) {
            edits.wrap(tree, HOOKS + ".scanned(", ")");
        } else if (owner.startsWith("java.util.") && SCAN_THEIR_ARGUMENT.contains(name) && !arguments.isEmpty()
                && arguments.size() <= 2
                && (method.getModifiers().contains(Modifier.STATIC) || name.equals("addAll"))) {
            countAsScanned(arguments.get(name.equals("addAll") ? arguments.size() - 1 : 0));
        } else if (tree.getMethodSelect() instanceof MemberSelectTree select && method != null
                && !method.getModifiers().contains(Modifier.STATIC) && scansItsObject(name, method)) {
            countAsScanned(select.getExpression());
        }
        return super.visitMethodInvocation(tree, nothing);
    }

    private static boolean scansItsObject(String name, Element method) {
        return SCAN_THEIR_OBJECT.contains(name) || method.toString().equals("remove(java.lang.Object)");
    }

    private void countAsLength(ExpressionTree length) {
        edits.wrap(length, HOOKS + ".slots(", ")");
    }

    private void countAsScanned(ExpressionTree value) {
        String type = source.typeName(getCurrentPath(), value);
        boolean isSequence = type.endsWith("[]") || type.matches("java\\.util\\.\\w*(List|Deque|Vector|Stack|Queue)");
        if (isSequence && !value.toString().endsWith("super")) {
            edits.wrap(value, HOOKS + ".scanned(", ")");
        }
    }
}
