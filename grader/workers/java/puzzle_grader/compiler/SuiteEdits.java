package puzzle_grader.compiler;

import static puzzle_grader.compiler.Source.LIBRARY;
import static puzzle_grader.compiler.Source.SUITE_HOOKS;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import java.util.List;

/**
 * Rewrites tests so that they end the same way in every run: their generators are seeded, and their
 * timeouts count processor time. It goes by syntax alone, so that it is done once for a whole batch.
 */
final class SuiteEdits extends TreeScanner<Void, Void> {
    private static final String ADAPTERS = "puzzle_grader.adapters.";

    private final Source source;
    private final Edits edits;
    private final List<String> imports;

    SuiteEdits(Source source, Edits edits) {
        this.source = source;
        this.edits = edits;
        imports = source.unit.getImports().stream().map(line -> line.getQualifiedIdentifier().toString()).toList();
    }

    /** The judge decides which tests run, and JUnit 4 has no setting that switches an ignored one on. */
    @Override
    public Void visitAnnotation(AnnotationTree tree, Void nothing) {
        if (means(tree.getAnnotationType(), "org.junit", "Ignore")) {
            edits.replace(tree, "");
        }
        return null;
    }

    @Override
    public Void visitMethod(MethodTree tree, Void nothing) {
        for (AnnotationTree annotation : tree.getModifiers().getAnnotations()) {
            for (ExpressionTree argument : annotation.getArguments()) {
                if (means(annotation.getAnnotationType(), "org.junit", "Test") && tree.getBody() != null
                        && argument instanceof AssignmentTree named
                        && named.getVariable().toString().equals("timeout")) {
                    int start = source.start(tree.getBody()) + 1;
                    edits.replace(named.getExpression(), "0");
                    edits.wrap(start, start, SUITE_HOOKS + ".limit(" + named.getExpression() + ");", "");
                }
            }
        }
        return super.visitMethod(tree, nothing);
    }

    @Override
    public Void visitVariable(VariableTree tree, Void nothing) {
        boolean isRule = tree.getModifiers().getAnnotations().toString().contains("Rule");
        if (isRule && tree.getInitializer() != null && tree.getInitializer().toString().contains("Timeout")) {
            boolean isPerTest = !tree.getModifiers().getAnnotations().toString().contains("ClassRule");
            edits.wrap(tree.getInitializer(), ADAPTERS + "JUnit4.onProcessorTime(", ", " + isPerTest + ")");
        }
        return super.visitVariable(tree, nothing);
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree tree, Void nothing) {
        boolean usesJupiter = source.text.contains("org.junit.jupiter");
        String name = tree.getMethodSelect().toString();
        if (usesJupiter && name.matches("((org\\.junit\\.jupiter\\.api\\.)?Assertions\\.)?assertTimeout(Preemptively)?")) {
            edits.replace(tree.getMethodSelect(), ADAPTERS + "Jupiter.assertTimeout");
        } else if (makesGenerator(tree)) {
            edits.wrap(tree, LIBRARY + ".seeded(", ")");
        }
        return super.visitMethodInvocation(tree, nothing);
    }

    @Override
    public Void visitNewClass(NewClassTree tree, Void nothing) {
        if (means(tree.getIdentifier(), "java.util", "Random") && tree.getClassBody() == null) {
            if (tree.getArguments().isEmpty()) {
                edits.wrap(source.end(tree) - 1, source.end(tree) - 1, LIBRARY + ".seed(0)", "");
            } else if (LibraryCalls.readsClock(tree.getArguments().get(0))) {
                edits.wrap(tree.getArguments().get(0), LIBRARY + ".seed(", ")");
            }
        }
        return super.visitNewClass(tree, nothing);
    }

    /** Returns whether a call has the form RandomGenerator.of(...) or RandomGeneratorFactory.of(...).create(). */
    private boolean makesGenerator(MethodInvocationTree call) {
        if (call.getMethodSelect() instanceof MemberSelectTree select
                && select.getIdentifier().contentEquals("create")) {
            return call.getArguments().isEmpty() && select.getExpression() instanceof MethodInvocationTree factory
                    && getsAlgorithm(factory, "RandomGeneratorFactory");
        }
        return getsAlgorithm(call, "RandomGenerator");
    }

    private boolean getsAlgorithm(MethodInvocationTree call, String owner) {
        return call.getMethodSelect() instanceof MemberSelectTree select
                && List.of("getDefault", "of").contains(select.getIdentifier().toString())
                && means(select.getExpression(), "java.util.random", owner);
    }

    private boolean means(Tree written, String home, String name) {
        boolean isImported = imports.contains(home + "." + name) || imports.contains(home + ".*");
        return written.toString().equals(home + "." + name) || (isImported && written.toString().equals(name));
    }
}
