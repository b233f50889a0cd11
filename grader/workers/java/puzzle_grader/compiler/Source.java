package puzzle_grader.compiler;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeMirror;

/** One parsed file. Types and elements are known once the compiler has analysed it. */
final class Source {
    static final String HOOKS = "puzzle_grader.runtime.Hooks";
    static final String LIBRARY = "puzzle_grader.runtime.Library";
    static final String SUITE_HOOKS = "puzzle_grader.runtime.SuiteHooks";

    final String path;
    final String text;
    final CompilationUnitTree unit;
    final JavacTask task;
    final Trees trees;

    Source(String path, String text, CompilationUnitTree unit, JavacTask task) {
        this.path = path;
        this.text = text;
        this.unit = unit;
        this.task = task;
        this.trees = Trees.instance(task);
    }

    String packageName() {
        return unit.getPackageName() == null ? "" : unit.getPackageName().toString();
    }

    int start(Tree tree) {
        return (int) trees.getSourcePositions().getStartPosition(unit, tree);
    }

    int end(Tree tree) {
        return (int) trees.getSourcePositions().getEndPosition(unit, tree);
    }

    /** Returns whether a node is in the student's text. The compiler adds others, such as default constructors. */
    boolean isWritten(Tree tree) {
        return tree != null && start(tree) >= 0 && end(tree) > start(tree);
    }

    int lineAt(int position) {
        return (int) unit.getLineMap().getLineNumber(Math.max(0, Math.min(position, text.length())));
    }

    Element element(TreePath parent, Tree child) {
        return trees.getElement(new TreePath(parent, child));
    }

    /** Returns the name of a child's type, without its type arguments. */
    String typeName(TreePath parent, Tree child) {
        TypeMirror type = trees.getTypeMirror(new TreePath(parent, child));
        if (type == null) {
            return "";
        }
        return switch (type.getKind()) {
            case DECLARED, TYPEVAR, ARRAY -> task.getTypes().erasure(type).toString().replace("...", "[]");
            default -> type.getKind().name().toLowerCase(Locale.ROOT);
        };
    }

    /** Returns the nodes of one kind at or below a tree. */
    static <T extends Tree> List<T> all(Class<T> kind, Tree top) {
        List<T> found = new ArrayList<>();
        new TreeScanner<Void, Void>() {
            @Override
            public Void scan(Tree tree, Void nothing) {
                if (kind.isInstance(tree)) {
                    found.add(kind.cast(tree));
                }
                return super.scan(tree, nothing);
            }
        }.scan(top, null);
        return found;
    }
}
