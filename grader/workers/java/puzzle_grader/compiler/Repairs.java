package puzzle_grader.compiler;

import static puzzle_grader.compiler.Source.SUITE_HOOKS;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;
import puzzle_grader.protocol.Message;

/**
 * Takes the smallest part that holds each error out of the sources, so that the rest compiles.
 * A body is replaced by one that reports its fault when it is reached. Anything else is removed,
 * and whatever used it has an error in the next round.
 */
final class Repairs {
    private record Change(int start, int end, String text) {}

    private static final String MISSING = SUITE_HOOKS + ".missing(";
    // After a syntax error the tree is only a guess, so a file gets a few tries and is then left out.
    private static final int MOST_SYNTAX_REPAIRS = 8;

    private final Faults faults;
    private final boolean areTests;
    /** The fault for which each class, or each method as Class#method, can no longer run. */
    private final Message dropped = new Message();
    private final Map<String, Integer> syntaxRepairs = new LinkedHashMap<>();
    private Source source;
    private List<Change> changes;

    Repairs(Message request, boolean areTests) {
        this.areTests = areTests;
        faults = new Faults(request);
    }

    Message addedTo(Message code) {
        return faults.addedTo(code).with("dropped", dropped);
    }

    /** Returns the texts for the next round. */
    Map<String, String> repaired(List<Source> parsed, Javac.Task task, boolean parses) {
        Map<String, String> texts = new LinkedHashMap<>();
        boolean isAnyRepaired = false;
        for (Source next : parsed) {
            source = next;
            changes = new ArrayList<>();
            List<Message> errors = task.errorsIn(source.path);
            if (parses) {
                errors.forEach(this::repair);
            } else if (!errors.isEmpty()) {
                repairSyntax(errors.get(0));
            }
            String text = changed();
            if (!errors.isEmpty() && text.equals(source.text)) {
                dropFile(faults.causeOf(errors.get(0), ""));
            } else {
                texts.put(source.path, text);
            }
            isAnyRepaired |= !errors.isEmpty();
        }
        if (!isAnyRepaired) {
            throw new AssertionError("javac failed: " + task.errors());
        }
        faults.endRound();
        return texts;
    }

    private void repairSyntax(Message error) {
        if (syntaxRepairs.merge(source.path, 1, Integer::sum) > MOST_SYNTAX_REPAIRS) {
            return;
        }
        int at = error.integer("position");
        if (error.text("code").endsWith("premature.eof")) {
            faults.causeOf(error, "");
            changes.add(new Change(source.text.length(), source.text.length(), "\n}"));
            return;
        }
        for (MethodTree method : Source.all(MethodTree.class, source.unit)) {
            BlockTree body = method.getBody();
            if (source.isWritten(body) && source.start(body) < at && at <= source.end(body) && !isReplaced(body)) {
                replaceBody(body, faults.causeOf(error, ""));
                return;
            }
        }
    }

    private void repair(Message error) {
        int at = error.integer("position");
        for (ImportTree line : source.unit.getImports()) {
            if (holds(line, at)) {
                String name = MethodBody.lastName(line.getQualifiedIdentifier());
                remove(line, name, faults.causeOf(error, ""));
            }
        }
        for (Tree type : source.unit.getTypeDecls()) {
            if (type instanceof ClassTree owner && holds(owner, at)) {
                repairClass(owner, binaryName(owner), error);
            }
        }
    }

    private void repairClass(ClassTree owner, String name, Message error) {
        int at = error.integer("position");
        Tree member = owner.getMembers().stream().filter(tree -> holds(tree, at)).findFirst().orElse(null);
        if (member instanceof ClassTree inner) {
            repairClass(inner, name + "$" + inner.getSimpleName(), error);
            return;
        }
        int fault = faults.causeOf(error, member == null ? "" : textOf(member));
        if (member instanceof MethodTree method) {
            repairMethod(owner, name, method, at, fault);
        } else if (member instanceof BlockTree block) {
            if (isReplaced(block)) {
                remove(block, "", fault);
            } else if (!leavesOutOfSetUp(owner, name, block, at, fault)) {
                String word = block.isStatic() ? "static " : "";
                replace(block, word + "{ if (true) throw " + MISSING + fault + "); }");
            }
        } else if (member instanceof VariableTree field && !isListed(owner, field)) {
            removeField(owner, name, field, fault);
        } else if (member != null || !addsAbstractMethods(owner, error, fault)) {
            dropped.putIfAbsent(name, fault);
            remove(owner, owner.getSimpleName(), fault);
        }
    }

    private void repairMethod(ClassTree owner, String name, MethodTree method, int at, int fault) {
        BlockTree body = method.getBody();
        boolean isConstructor = method.getReturnType() == null;
        String annotations = method.getModifiers().getAnnotations().toString();
        if (holds(body, at) && !isReplaced(body)) {
            boolean isSetUp = isConstructor || annotations.matches("(?s).*@[\\w.]*(Before|After).*")
                    || method.getName().toString().matches("setUp|tearDown");
            if (!(isSetUp && leavesOutOfSetUp(owner, name, body, at, fault))) {
                replaceBody(body, fault);
            }
        } else if (areTests && body != null && holds(method.getReturnType(), at)) {
            // JUnit finds a source of arguments by its name, so the method must stay.
            faults.lose(method.getName(), fault);
            replace(method.getReturnType(), "Object");
            replaceBody(body, fault);
        } else {
            dropped.putIfAbsent(isConstructor ? name : name + "#" + method.getName(), fault);
            remove(method, isConstructor ? owner.getSimpleName() : method.getName(), fault);
        }
    }

    /** Removes a statement that only prepares one field, and the field too, so that other tests still run. */
    private boolean leavesOutOfSetUp(ClassTree owner, String name, BlockTree body, int at, int fault) {
        StatementTree statement = body.getStatements().stream().filter(it -> holds(it, at)).findFirst().orElse(null);
        if (!areTests || !(statement instanceof ExpressionStatementTree whole)) {
            return false;
        }
        String subject = textOf(statement).replaceFirst("^this\\.", "").split("\\W", 2)[0];
        for (Tree member : owner.getMembers()) {
            if (member instanceof VariableTree field && field.getName().contentEquals(subject)
                    && (whole.getExpression() instanceof AssignmentTree || textOf(whole).contains(subject + "."))) {
                removeField(owner, name, field, fault);
                replace(statement, "");
                return true;
            }
        }
        if (faults.wasLost(subject) && Character.isLowerCase(subject.charAt(0))
                && !textOf(statement).startsWith(subject + "(")) {
            replace(statement, "");
            return true;
        }
        return false;
    }

    private void removeField(ClassTree owner, String name, VariableTree field, int fault) {
        if (field.getModifiers().getAnnotations().toString().matches("(?s).*(Rule|Parameter|Extension).*")) {
            dropped.putIfAbsent(name, fault);
        }
        // In `int a, b;` both variables start where the declaration does.
        for (Tree member : owner.getMembers()) {
            if (member instanceof VariableTree other && source.start(other) == source.start(field)) {
                remove(other, other.getName(), fault);
            }
        }
    }

    private boolean addsAbstractMethods(ClassTree owner, Message error, int fault) {
        if (!error.text("code").endsWith("does.not.override.abstract") || faults.isRepeated(error)) {
            return false;
        }
        StringBuilder methods = new StringBuilder(owner.getKind() == Tree.Kind.ENUM ? ";" : "");
        new Signatures(source).unwritten(owner).forEach((name, signature) -> {
            int own = faults.ofUnwritten(error, name, fault);
            methods.append(signature).append(" { throw ").append(MISSING).append(own).append("); }");
        });
        changes.add(new Change(source.end(owner) - 1, source.end(owner) - 1, methods.toString()));
        return true;
    }

    private void dropFile(int fault) {
        int first = faults.firstIn(source.path, fault);
        for (Tree type : source.unit.getTypeDecls()) {
            if (type instanceof ClassTree owner) {
                dropped.putIfAbsent(binaryName(owner), first);
                faults.lose(owner.getSimpleName(), first);
            }
        }
        faults.lose(source.path.replaceAll(".*/|\\.java$", ""), first);
    }

    /** Returns whether a member is an enum's constant or a record's component, which cannot go alone. */
    private boolean isListed(ClassTree owner, VariableTree field) {
        return owner.getKind() == Tree.Kind.RECORD
                ? !field.getModifiers().getFlags().contains(Modifier.STATIC)
                : !source.isWritten(field.getType());
    }

    private void remove(Tree tree, CharSequence name, int fault) {
        faults.lose(name, fault);
        replace(tree, "");
    }

    private void replaceBody(BlockTree body, int fault) {
        replace(body, "{ throw " + MISSING + fault + "); }");
    }

    private void replace(Tree tree, String text) {
        changes.add(new Change(source.start(tree), source.end(tree), text));
    }

    /** Returns the text with the changes made. Of two that overlap, the outer or else the earlier is made. */
    private String changed() {
        changes.sort(Comparator.comparingInt(Change::start).thenComparingInt(change -> -change.end));
        Edits edits = new Edits(source);
        int done = 0;
        for (Change change : changes) {
            if (change.start >= done) {
                edits.replace(change.start, change.end, change.text);
                done = change.end;
            }
        }
        return edits.applied();
    }

    private boolean isReplaced(BlockTree body) {
        return textOf(body).contains(MISSING);
    }

    private boolean holds(Tree tree, int position) {
        return source.isWritten(tree) && source.start(tree) <= position && position < source.end(tree);
    }

    private String textOf(Tree tree) {
        return source.text.substring(source.start(tree), source.end(tree));
    }

    private String binaryName(ClassTree topLevel) {
        return (source.packageName().isEmpty() ? "" : source.packageName() + ".") + topLevel.getSimpleName();
    }
}
