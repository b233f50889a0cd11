package puzzle_grader.compiler;

import com.sun.source.tree.Tree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Changes to a file's text. None adds or removes a line, so stack traces stay true. */
final class Edits {
    /** At one position, what closes comes first, innermost first; then what opens, outermost first. */
    private record Insertion(int position, int phase, int depth, int order, String text) {}

    private final Source source;
    private final char[] kept;
    private final List<Insertion> insertions = new ArrayList<>();

    Edits(Source source) {
        this.source = source;
        this.kept = source.text.toCharArray();
    }

    void wrap(Tree tree, String before, String after) {
        if (source.isWritten(tree)) {
            wrap(source.start(tree), source.end(tree), before, after);
        }
    }

    /** Of two wraps round the same text, the earlier is the outer. */
    void wrap(int start, int end, String before, String after) {
        int order = insertions.size();
        if (start == end) {
            insertions.add(new Insertion(start, 1, 0, order, before + after));
        } else {
            insertions.add(new Insertion(start, 2, start - end, order, before));
            insertions.add(new Insertion(end, 0, end - start, -order, after));
        }
    }

    void replace(Tree tree, String text) {
        replace(source.start(tree), source.end(tree), text);
    }

    void replace(int start, int end, String text) {
        wrap(start, end, text, "");
        for (int at = start; at < end; at++) {
            kept[at] = kept[at] == '\n' ? '\n' : ' ';
        }
    }

    String applied() {
        insertions.sort(Comparator.comparingInt(Insertion::position)
                .thenComparingInt(Insertion::phase)
                .thenComparingInt(Insertion::depth)
                .thenComparingInt(Insertion::order));
        StringBuilder out = new StringBuilder();
        int done = 0;
        for (Insertion each : insertions) {
            out.append(kept, done, each.position - done).append(each.text);
            done = each.position;
        }
        return out.append(kept, done, kept.length - done).toString();
    }
}
