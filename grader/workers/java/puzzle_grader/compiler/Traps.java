package puzzle_grader.compiler;

import static puzzle_grader.compiler.Source.HOOKS;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePathScanner;
import java.util.Set;
import javax.lang.model.element.VariableElement;

/**
 * Inserts hooks that notice common Java mistakes: == on objects, a negative result of %, and nextLine after
 * nextInt. A hint is then given only if the mistake really happened.
 */
final class Traps extends TreePathScanner<Void, Void> {
    private static final Set<String> VALUES =
            Set.of("java.lang.String", "java.lang.Integer", "java.lang.Long", "java.lang.Object");

    private final Source source;
    private final Edits edits;

    Traps(Source source, Edits edits) {
        this.source = source;
        this.edits = edits;
    }

    @Override
    public Void visitBinary(BinaryTree tree, Void nothing) {
        boolean compares = tree.getKind() == Tree.Kind.EQUAL_TO || tree.getKind() == Tree.Kind.NOT_EQUAL_TO;
        if (compares && holdsValue(tree.getLeftOperand()) && holdsValue(tree.getRightOperand()) && varies(tree)) {
            String not = tree.getKind() == Tree.Kind.EQUAL_TO ? "" : "!";
            edits.wrap(tree, not + HOOKS + ".same(", ")");
            edits.replace(source.end(tree.getLeftOperand()), source.start(tree.getRightOperand()), ",");
        } else if (tree.getKind() == Tree.Kind.REMAINDER) {
            watchRemainder(tree);
        }
        return super.visitBinary(tree, nothing);
    }

    @Override
    public Void visitCompoundAssignment(CompoundAssignmentTree tree, Void nothing) {
        if (tree.getKind() == Tree.Kind.REMAINDER_ASSIGNMENT) {
            watchRemainder(tree);
        }
        return super.visitCompoundAssignment(tree, nothing);
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree tree, Void nothing) {
        // To read a line and drop it is the usual cure.
        boolean isUsed = !(getCurrentPath().getParentPath().getLeaf() instanceof ExpressionStatementTree);
        if (isUsed && tree.getMethodSelect() instanceof MemberSelectTree member
                && member.getIdentifier().contentEquals("nextLine") && source.isWritten(tree)
                && source.typeName(getCurrentPath(), member.getExpression()).equals("java.util.Scanner")) {
            edits.wrap(tree, HOOKS + ".nextLine(", "");
            edits.replace(source.end(member.getExpression()), source.end(tree) - 1, "");
        }
        return super.visitMethodInvocation(tree, nothing);
    }

    private void watchRemainder(ExpressionTree tree) {
        if (source.typeName(getCurrentPath().getParentPath(), tree).equals("int") && varies(tree)) {
            edits.wrap(tree, HOOKS + ".remainder(", ")");
        }
    }

    private boolean holdsValue(ExpressionTree operand) {
        return VALUES.contains(source.typeName(getCurrentPath(), operand));
    }

    /** Returns whether an expression is not a constant. A constant may be a case label, so it gets no hook. */
    private boolean varies(Tree tree) {
        return Source.all(ExpressionTree.class, tree).stream().anyMatch(part -> part instanceof MethodInvocationTree
                || ((part instanceof IdentifierTree || part instanceof MemberSelectTree)
                        && source.element(getCurrentPath(), part) instanceof VariableElement variable
                        && variable.getConstantValue() == null));
    }
}
