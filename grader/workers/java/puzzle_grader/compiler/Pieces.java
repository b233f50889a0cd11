package puzzle_grader.compiler;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import puzzle_grader.protocol.Message;

/** Divides analysed sources into the pieces of contract/usage.py. */
final class Pieces {
    final class Piece {
        final int number = all.size();
        final Tree tree;
        final String name;
        final List<Piece> parts = new ArrayList<>();
        private final Message heading;
        private final Set<List<Object>> uses = new LinkedHashSet<>();
        private final Set<List<Integer>> calls = new LinkedHashSet<>();
        private final Set<Integer> needs = new LinkedHashSet<>();

        private Piece(Source source, Tree tree, String kind, String name) {
            this.tree = tree;
            this.name = name;
            int start = kind.equals("file") ? 0 : source.start(tree);
            heading = new Message()
                    .with("number", number)
                    .with("kind", kind)
                    .with("name", name)
                    .with("file", source.path)
                    .with("line", source.lineAt(start))
                    .with("last_line", source.lineAt(Math.max(start, source.end(tree) - 1)));
            all.add(this);
            byTree.put(tree, this);
        }

        void use(String kind, String used, int line) {
            uses.add(List.of(kind, used, line));
        }

        void call(Piece other, int line) {
            calls.add(List.of(other.number, line));
        }

        void need(Piece other) {
            needs.add(other.number);
        }

        private Message described() {
            return heading.with("uses", List.copyOf(uses))
                    .with("calls", List.copyOf(calls))
                    .with("needs", List.copyOf(needs))
                    .with("parts", parts.stream().map(part -> part.number).toList());
        }
    }

    private final List<Piece> all = new ArrayList<>();
    private final Map<Tree, Piece> byTree = new IdentityHashMap<>();
    private final Map<Element, Piece> byElement = new LinkedHashMap<>();

    /** The main method in the file of the program is graded code. Any other is a driver. */
    Pieces(List<Source> sources, Set<String> placeholders, String program) {
        for (Source source : sources) {
            Piece file = new Piece(source, source.unit, "file", "");
            new Divider(source, placeholders, source.path.equals(program)).scan(source.unit, file);
        }
    }

    /** Returns the piece that starts at a node, or null. */
    Piece at(Tree tree) {
        return byTree.get(tree);
    }

    /** Returns the piece that declares a class, a method or a field, or null if none does. */
    Piece of(Element element) {
        return byElement.get(element);
    }

    List<ExecutableElement> methods() {
        return byElement.keySet().stream()
                .filter(ExecutableElement.class::isInstance)
                .map(ExecutableElement.class::cast)
                .toList();
    }

    List<Message> described() {
        return all.stream().map(Piece::described).toList();
    }

    private final class Divider extends TreePathScanner<Void, Piece> {
        private final Source source;
        private final Set<String> placeholders;
        private final boolean isProgram;

        Divider(Source source, Set<String> placeholders, boolean isProgram) {
            this.source = source;
            this.placeholders = placeholders;
            this.isProgram = isProgram;
        }

        @Override
        public Void visitImport(ImportTree tree, Piece file) {
            file.parts.add(new Piece(source, tree, "import", ""));
            return null;
        }

        @Override
        public Void visitClass(ClassTree tree, Piece around) {
            return super.visitClass(tree, add(around, "class", tree.getSimpleName().toString()));
        }

        @Override
        public Void visitMethod(MethodTree tree, Piece around) {
            String name = tree.getName().toString();
            Piece piece = add(around, "function", name.equals("<init>") ? "__init__" : name);
            MethodBody body = new MethodBody(tree);
            String placeholder = body.placeholder();
            boolean isGiven = placeholder != null && placeholders.contains(placeholder);
            boolean isMain = name.equals("main") && tree.getModifiers().getFlags().contains(Modifier.STATIC);
            piece.heading
                    .with("stub", !source.isWritten(tree.getBody()) || body.doesNothing() || isGiven)
                    .with("driver", isMain && !isProgram);
            return super.visitMethod(tree, piece);
        }

        @Override
        public Void visitVariable(VariableTree tree, Piece around) {
            return super.visitVariable(tree, isMember() ? add(around, "statement", tree.getName().toString()) : around);
        }

        @Override
        public Void visitBlock(BlockTree tree, Piece around) {
            return super.visitBlock(tree, isMember() ? add(around, "statement", "") : around);
        }

        private boolean isMember() {
            return getCurrentPath().getParentPath().getLeaf() instanceof ClassTree;
        }

        private Piece add(Piece around, String kind, String name) {
            TreePath path = getCurrentPath();
            String separator = around.name.isEmpty() || name.isEmpty() ? "" : ".";
            Piece piece = new Piece(source, path.getLeaf(), kind, around.name + separator + name);
            around.parts.add(piece);
            if (!(path.getLeaf() instanceof BlockTree) && source.trees.getElement(path) != null) {
                byElement.put(source.trees.getElement(path), piece);
            }
            return piece;
        }
    }
}
