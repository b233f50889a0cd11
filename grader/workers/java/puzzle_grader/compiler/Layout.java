package puzzle_grader.compiler;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EmptyStatementTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;
import puzzle_grader.protocol.Message;

/** Finds wrong indentation, for any indent size and brace style, and lines with several statements. */
final class Layout extends TreePathScanner<Void, Void> {
    private static final int[] TAB_WIDTHS = {4, 8, 2};

    private final Source source;
    private List<Message> faults;
    private int tabWidth;

    Layout(Source source) {
        this.source = source;
    }

    /** Returns the faults, assuming whichever tab width gives the fewest. */
    List<Message> faults() {
        List<Message> fewest = null;
        for (int width : TAB_WIDTHS) {
            tabWidth = width;
            faults = new ArrayList<>();
            scan(new TreePath(source.unit), null);
            if (fewest == null || faults.size() < fewest.size()) {
                fewest = faults;
            }
            if (fewest.isEmpty()) {
                break;
            }
        }
        return fewest;
    }

    @Override
    public Void visitClass(ClassTree tree, Void nothing) {
        // A record's components and an enum's constants are members too, but form a list.
        List<? extends Tree> members = tree.getMembers().stream()
                .filter(member -> !(member instanceof VariableTree variable && isListed(tree, variable)))
                .toList();
        if (source.isWritten(tree) && source.text.charAt(source.end(tree) - 1) == '}' && hasOwnBraces(tree)) {
            checkBlock(members, ownerIndent(getCurrentPath()), source.end(tree) - 1);
        }
        return super.visitClass(tree, nothing);
    }

    @Override
    public Void visitBlock(BlockTree tree, Void nothing) {
        checkBlock(tree.getStatements(), ownerIndent(getCurrentPath()), source.end(tree) - 1);
        return super.visitBlock(tree, nothing);
    }

    @Override
    public Void visitCase(CaseTree tree, Void nothing) {
        List<? extends StatementTree> statements = tree.getStatements();
        if (statements != null) {
            checkBlock(statements.stream().filter(statement -> !(statement instanceof BlockTree)).toList(),
                    indentAt(source.start(tree)), -1);
        }
        if (startsLine(source.start(tree))
                && indentAt(source.start(tree)) < ownerIndent(getCurrentPath().getParentPath())) {
            add("indentation", source.start(tree), "a case stands to the left of its switch");
        }
        return super.visitCase(tree, nothing);
    }

    @Override
    public Void scan(Tree tree, Void nothing) {
        Tree parent = getCurrentPath() == null ? null : getCurrentPath().getLeaf();
        boolean isBareBody = tree != null && isBodyOf(parent, tree) && !(tree instanceof BlockTree);
        if (isBareBody && !isElseIf(parent, tree)) {
            checkBlock(List.of(tree), ownerIndent(getCurrentPath()), -1);
        }
        return super.scan(tree, nothing);
    }

    /** Checks the parts of one block. The block's owner is indented by `outer`; `closingBrace` is -1 if none. */
    private void checkBlock(List<? extends Tree> parts, int outer, int closingBrace) {
        int level = -1;
        Tree last = null;
        for (Tree part : parts) {
            int start = source.start(part);
            if (!source.isWritten(part) || part instanceof EmptyStatementTree) {
                continue;
            }
            // In `int a, b;` both variables start where the declaration does.
            if (last != null && start < source.end(last)) {
                last = part;
                continue;
            }
            if (last != null && source.lineAt(source.end(last) - 1) == source.lineAt(start)) {
                add("statements", start, "more than one statement on a line");
            } else if (startsLine(start) && !(part instanceof LabeledStatementTree)) {
                if (level < 0) {
                    level = indentAt(start);
                }
                if (indentAt(start) <= outer) {
                    add("indentation", start, "not indented further than what it is inside");
                } else if (indentAt(start) != level) {
                    add("indentation", start, "not in line with the statements before it");
                }
            }
            last = part;
        }
        if (closingBrace >= 0 && startsLine(closingBrace) && level > outer) {
            if (indentAt(closingBrace) < outer || indentAt(closingBrace) > level) {
                add("indentation", closingBrace, "a closing brace is out of line with its block");
            }
        }
    }

    /** Returns the indentation of the statement, method or class that a body belongs to. */
    private int ownerIndent(TreePath path) {
        Tree tree = path.getLeaf();
        Tree parent = path.getParentPath().getLeaf();
        boolean isAnonymous = tree instanceof ClassTree type && type.getSimpleName().length() == 0;
        boolean standsAlone = (tree instanceof StatementTree || tree instanceof MethodTree || tree instanceof CaseTree)
                && !isAnonymous && !isElseIf(parent, tree) && !(parent instanceof LabeledStatementTree);
        if (tree instanceof BlockTree) {
            standsAlone = parent instanceof BlockTree || parent instanceof ClassTree;
        }
        return standsAlone ? indentAt(source.start(tree)) : ownerIndent(path.getParentPath());
    }

    /** Returns whether a member is a record's component or an enum's constant. */
    private boolean isListed(ClassTree owner, VariableTree member) {
        if (owner.getKind() == Tree.Kind.RECORD) {
            return !member.getModifiers().getFlags().contains(Modifier.STATIC);
        }
        return owner.getKind() == Tree.Kind.ENUM && !source.isWritten(member.getType());
    }

    /** Returns whether a class has braces. Since Java 25, a file of bare methods is a class without them. */
    private boolean hasOwnBraces(ClassTree tree) {
        return tree.getMembers().isEmpty() || source.start(tree.getMembers().get(0)) > source.start(tree);
    }

    private static boolean isElseIf(Tree parent, Tree tree) {
        return tree instanceof IfTree && parent instanceof IfTree choice && choice.getElseStatement() == tree;
    }

    private static boolean isBodyOf(Tree parent, Tree tree) {
        return (parent instanceof IfTree choice
                       && (choice.getThenStatement() == tree || choice.getElseStatement() == tree))
                || (parent instanceof ForLoopTree counted && counted.getStatement() == tree)
                || (parent instanceof EnhancedForLoopTree forEach && forEach.getStatement() == tree)
                || (parent instanceof WhileLoopTree loop && loop.getStatement() == tree)
                || (parent instanceof DoWhileLoopTree doWhile && doWhile.getStatement() == tree);
    }

    private boolean startsLine(int position) {
        return source.text.substring(lineStart(position), position).isBlank();
    }

    private int indentAt(int position) {
        int column = 0;
        for (int at = lineStart(position); at < position && " \t".indexOf(source.text.charAt(at)) >= 0; at++) {
            column += source.text.charAt(at) == '\t' ? tabWidth - column % tabWidth : 1;
        }
        return column;
    }

    private int lineStart(int position) {
        return source.text.lastIndexOf('\n', position - 1) + 1;
    }

    private void add(String kind, int position, String text) {
        faults.add(new Message().with("kind", kind).with("line", source.lineAt(position)).with("text", text));
    }
}
