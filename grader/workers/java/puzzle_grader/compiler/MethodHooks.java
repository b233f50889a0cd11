package puzzle_grader.compiler;

import static java.util.stream.Collectors.joining;
import static puzzle_grader.compiler.Source.HOOKS;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import puzzle_grader.protocol.Message;

/** Inserts a hook at the start of each method and constructor, which can record or redirect the call. */
final class MethodHooks extends TreePathScanner<Void, Void> {
    private static final Pattern FINAL = Pattern.compile("\\bfinal\\b");

    private final Source source;
    private final Edits edits;
    /** The method that each hook belongs to, indexed by the hook's number. */
    private final List<Object> sites;

    MethodHooks(Source source, Edits edits, List<Object> sites) {
        this.source = source;
        this.edits = edits;
        this.sites = sites;
    }

    @Override
    public Void visitClass(ClassTree tree, Void nothing) {
        TypeElement owner = (TypeElement) source.trees.getElement(getCurrentPath());
        for (Tree member : tree.getMembers()) {
            if (member instanceof MethodTree method && source.isWritten(method.getBody())) {
                hook(owner, method);
            } else if (member instanceof VariableTree field && owner.getKind() == ElementKind.CLASS) {
                removeFinal(field);
            } else if (member instanceof MethodTree method && owner.getKind() == ElementKind.RECORD
                    && method.getName().contentEquals("<init>")) {
                int end = source.end(tree) - 1;
                String constructor = "public " + tree.getSimpleName() + " {" + notifyOnlyHook(owner, method) + ";}";
                edits.wrap(end, end, constructor, "");
            }
        }
        return super.visitClass(tree, nothing);
    }

    private void hook(TypeElement owner, MethodTree method) {
        int start = source.start(method.getBody()) + 1;
        int end = source.end(method.getBody()) - 1;
        if (method.getReturnType() != null) {
            String subject = method.getModifiers().getFlags().contains(Modifier.STATIC) ? "null" : "this";
            String which = site(owner, method) + ", " + subject;
            String call = HOOKS + ".call(" + which + ", " + arguments(method) + ")";
            String type = method.getReturnType().toString().replace('\n', ' ');
            String leave = type.equals("void") ? call + "; return;" : "return (" + type + ") " + call + ";";
            edits.wrap(start, end, "if (" + HOOKS + ".enter(" + which + ")) {" + leave + "}", "");
            return;
        }
        for (StatementTree statement : method.getBody().getStatements()) {
            if (source.isWritten(statement) && callsConstructor(statement)) {
                start = source.end(statement);
            }
        }
        if (owner.getKind() == ElementKind.CLASS) {
            edits.wrap(start, end,
                    "if (" + HOOKS + ".skips(" + site(owner, method) + ", this, " + arguments(method)
                            + ")) return; try {",
                    "} catch (java.lang.Throwable $thrown) {" + HOOKS + ".failed(this, $thrown);}"
                            + " finally {" + HOOKS + ".built(this);}");
        } else {
            edits.wrap(start, end, notifyOnlyHook(owner, method) + ";", "");
        }
    }

    /** Returns a hook that only reports the call. A record's constructor can be neither skipped nor caught. */
    private String notifyOnlyHook(TypeElement owner, MethodTree constructor) {
        return HOOKS + ".begins(" + site(owner, constructor) + ", this, " + arguments(constructor) + ")";
    }

    /** Removes `final` from a field. Under a stand-in a constructor may stop half way, which `final` forbids. */
    private void removeFinal(VariableTree field) {
        boolean isBlank = field.getInitializer() == null && !field.getModifiers().getFlags().contains(Modifier.STATIC);
        if (isBlank && source.isWritten(field.getModifiers())) {
            Matcher word = FINAL.matcher(source.text)
                    .region(source.start(field.getModifiers()), source.end(field.getModifiers()));
            while (word.find()) {
                edits.replace(word.start(), word.end(), "");
            }
        }
    }

    /** Registers a method, and returns the number of its hook. */
    private int site(TypeElement owner, MethodTree method) {
        var path = new TreePath(getCurrentPath(), method);
        sites.add(new Message()
                .with("class", source.task.getElements().getBinaryName(owner).toString())
                .with("name", method.getName().toString())
                .with("parameters", method.getParameters().stream()
                        .map(parameter -> source.typeName(path, parameter))
                        .toList()));
        return sites.size() - 1;
    }

    private static String arguments(MethodTree method) {
        return method.getParameters().stream()
                .map(VariableTree::getName)
                .collect(joining(", ", "new java.lang.Object[] {", "}"));
    }

    static boolean callsConstructor(StatementTree statement) {
        return statement instanceof ExpressionStatementTree whole
                && whole.getExpression() instanceof MethodInvocationTree call
                && call.getMethodSelect().toString().matches("(?s)this|(.*\\.)?super");
    }
}
