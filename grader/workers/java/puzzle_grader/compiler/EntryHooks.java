package puzzle_grader.compiler;

import static puzzle_grader.compiler.Source.HOOKS;
import static puzzle_grader.compiler.Source.SUITE_HOOKS;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePathScanner;
import java.util.List;
import puzzle_grader.protocol.Message;

/**
 * Inserts hooks that note each method that is entered, and stop a loop that never ends.
 * They change no declaration, since a JUnit test may look at those by reflection.
 */
final class EntryHooks extends TreePathScanner<Void, Void> {
    private final Source source;
    private final Edits edits;
    /** The place and the name of the method that each hook belongs to, indexed by the hook's number. */
    private final List<Object> sites;

    EntryHooks(Source source, Edits edits, List<Object> sites) {
        this.source = source;
        this.edits = edits;
        this.sites = sites;
    }

    @Override
    public Void visitMethod(MethodTree tree, Void nothing) {
        if (source.isWritten(tree.getBody())) {
            int start = source.start(tree.getBody()) + 1;
            for (StatementTree statement : tree.getBody().getStatements()) {
                if (source.isWritten(statement) && MethodHooks.callsConstructor(statement)) {
                    start = source.end(statement);
                }
            }
            edits.wrap(start, start, SUITE_HOOKS + ".enter(" + sites.size() + ");", "");
            ClassTree owner = (ClassTree) getCurrentPath().getParentPath().getLeaf();
            sites.add(new Message()
                    .with("file", source.path)
                    .with("line", source.lineAt(Math.max(source.start(tree), afterModifiers(tree))))
                    .with("function", (tree.getReturnType() == null ? owner.getSimpleName() : tree.getName()) + ""));
        }
        return super.visitMethod(tree, nothing);
    }

    @Override
    public Void scan(Tree tree, Void nothing) {
        edits.wrap(WorkMarks.loopBody(tree), "{" + HOOKS + ".watch();", "}");
        return super.scan(tree, nothing);
    }

    private int afterModifiers(MethodTree tree) {
        return tree.getReturnType() == null ? source.end(tree.getModifiers()) : source.start(tree.getReturnType());
    }
}
