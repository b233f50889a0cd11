package puzzle_grader.compiler;

import static puzzle_grader.compiler.Source.LIBRARY;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.util.TreePathScanner;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** Redirects the library calls that exit, sleep, draw random numbers or clear the screen to the grader's own. */
final class LibraryCalls extends TreePathScanner<Void, Void> {
    private static final Map<String, Set<String>> REPLACED = Map.of(
            "java.lang.System", Set.of("exit", "console"),
            "java.lang.Runtime", Set.of("exit", "halt", "exec"),
            "java.lang.Thread", Set.of("sleep"),
            "java.lang.ProcessBuilder", Set.of("start"),
            "java.util.concurrent.TimeUnit", Set.of("sleep"),
            "java.util.stream.IntStream", Set.of("range", "rangeClosed"));
    private static final Set<String> GENERATORS = Set.of("java.util.Random", "java.util.SplittableRandom");
    /** The methods that make a generator and let the JDK choose its seed. */
    private static final Pattern MAKES_GENERATOR = Pattern.compile(
            "java\\.util\\.random\\.RandomGenerator((\\.\\w+)?\\.(getDefault|of)\\(.*|Factory\\.create\\(\\))");
    private static final String CREATE_WITH_SEED = "java.util.random.RandomGeneratorFactory.create(long)";
    private static final Pattern CLOCK = Pattern.compile("currentTimeMillis|nanoTime|getTime\\(|\\.now\\(");

    private final Source source;
    private final Edits edits;

    LibraryCalls(Source source, Edits edits) {
        this.source = source;
        this.edits = edits;
    }

    @Override
    public Void visitImport(ImportTree tree, Void nothing) {
        return null;
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree tree, Void nothing) {
        ExpressionTree select = tree.getMethodSelect();
        Element method = source.element(getCurrentPath(), select);
        if (isReplaced(method) && source.isWritten(tree)) {
            String ours = LIBRARY + "." + method.getSimpleName();
            if (method.getModifiers().contains(Modifier.STATIC)) {
                edits.replace(select, ours);
                return scan(tree.getArguments(), nothing);
            }
            if (select instanceof MemberSelectTree member) {
                // The object becomes the first argument.
                int bracket = source.text.indexOf('(', source.end(select)) + 1;
                edits.wrap(tree, ours + "(", "");
                edits.replace(source.end(member.getExpression()), bracket, tree.getArguments().isEmpty() ? "" : ",");
            }
        } else if (makesGenerator(method)) {
            edits.wrap(tree, LIBRARY + ".seeded(", ")");
        } else if (method != null
                && (method.toString().equals("setSeed(long)") || signature(method).equals(CREATE_WITH_SEED))
                && readsClock(tree.getArguments().get(0))) {
            edits.wrap(tree.getArguments().get(0), LIBRARY + ".seed(", ")");
        }
        return super.visitMethodInvocation(tree, nothing);
    }

    @Override
    public Void visitMemberReference(MemberReferenceTree tree, Void nothing) {
        Element method = source.trees.getElement(getCurrentPath());
        if (isReplaced(method) && method.getModifiers().contains(Modifier.STATIC)) {
            edits.replace(tree.getQualifierExpression(), LIBRARY);
            return null;
        }
        if (makesGenerator(method)) {
            seedReference(tree, (ExecutableElement) method);
        }
        return super.visitMemberReference(tree, nothing);
    }

    /** Rewrites a reference to a method that makes a generator, so that the generator is seeded. */
    private void seedReference(MemberReferenceTree tree, ExecutableElement method) {
        ExpressionTree qualifier = tree.getQualifierExpression();
        if (method.getModifiers().contains(Modifier.STATIC)) {
            boolean takesName = !method.getParameters().isEmpty();
            String call = method.getEnclosingElement() + "." + tree.getName() + (takesName ? "($name)" : "()");
            edits.replace(tree, (takesName ? "(java.lang.String $name)" : "()") + " -> " + seeded(call));
        } else if (source.element(getCurrentPath(), qualifier) instanceof TypeElement) {
            edits.replace(tree, "$factory -> " + seeded("$factory.create()"));
        } else {
            // A lambda would evaluate the factory too late, and could not use a variable that changes.
            edits.wrap(tree, LIBRARY + ".seededSupplier(", "");
            edits.replace(source.end(qualifier), source.end(tree), ")::get");
        }
    }

    @Override
    public Void visitNewClass(NewClassTree tree, Void nothing) {
        String type = source.typeName(getCurrentPath(), tree);
        if (GENERATORS.contains(type) && tree.getArguments().isEmpty()) {
            edits.wrap(source.end(tree) - 1, source.end(tree) - 1, LIBRARY + ".seed(0)", "");
        } else if (GENERATORS.contains(type) && readsClock(tree.getArguments().get(0))) {
            edits.wrap(tree.getArguments().get(0), LIBRARY + ".seed(", ")");
        } else if (type.equals("java.security.SecureRandom") && tree.getArguments().isEmpty()) {
            edits.replace(tree, LIBRARY + ".secureRandom()");
            return null;
        }
        return super.visitNewClass(tree, nothing);
    }

    @Override
    public Void visitIdentifier(IdentifierTree tree, Void nothing) {
        replaceIfConsole(tree);
        return null;
    }

    @Override
    public Void visitMemberSelect(MemberSelectTree tree, Void nothing) {
        replaceIfConsole(tree);
        return super.visitMemberSelect(tree, nothing);
    }

    /** Replaces the JDK's Console, which reads the terminal directly, so its waits for input would go unseen. */
    private void replaceIfConsole(ExpressionTree name) {
        if (source.trees.getElement(getCurrentPath()) instanceof TypeElement type
                && type.getQualifiedName().contentEquals("java.io.Console") && source.isWritten(name)) {
            edits.replace(name, "puzzle_grader.runtime.TextConsole");
        }
    }

    private static boolean isReplaced(Element method) {
        return method != null && REPLACED.getOrDefault(method.getEnclosingElement().toString(), Set.of())
                .contains(method.getSimpleName().toString());
    }

    private static boolean makesGenerator(Element method) {
        return method != null && MAKES_GENERATOR.matcher(signature(method)).matches();
    }

    private static String signature(Element method) {
        return method.getEnclosingElement() + "." + method;
    }

    private static String seeded(String generator) {
        return LIBRARY + ".seeded(" + generator + ")";
    }

    /** Returns whether a seed comes from the clock, which would make a grade differ from run to run. */
    static boolean readsClock(ExpressionTree seed) {
        return CLOCK.matcher(seed.toString()).find();
    }
}
