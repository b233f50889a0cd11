package puzzle_grader.compiler;

import com.sun.source.tree.Tree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Changes to a file's text. None adds or removes a line, so line numbers in stack traces stay right. */
final class Edits {
    /** Text to insert. At one position, closing text comes first (innermost first), then opening text. */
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

    /** Inserts text before and after a range. Of two wraps around the same range, the earlier is the outer. */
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
            if (kept[at] != '\n') {
                kept[at] = ' ';
            }
        }
    }

    /** Returns the file's text with all the changes made. */
    String applied() {
        insertions.sort(Comparator.comparingInt(Insertion::position)
                .thenComparingInt(Insertion::phase)
                .thenComparingInt(Insertion::depth)
                .thenComparingInt(Insertion::order));
        StringBuilder out = new StringBuilder();
        int done = 0;
        for (Insertion insertion : insertions) {
            out.append(kept, done, insertion.position - done).append(insertion.text);
            done = insertion.position;
        }
        return out.append(kept, done, kept.length - done).toString();
    }
}
