package puzzle_grader.compiler;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.BreakTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import puzzle_grader.compiler.Pieces.Piece;

/** Notes what each piece of an analysed file uses, and links it to the pieces that it leads to. */
final class Uses extends TreePathScanner<Void, Void> {
    private static final Map<Tree.Kind, String> LOOPS = Map.of(
            Tree.Kind.FOR_LOOP, "for",
            Tree.Kind.ENHANCED_FOR_LOOP, "for",
            Tree.Kind.WHILE_LOOP, "while",
            Tree.Kind.DO_WHILE_LOOP, "while");
    private static final Map<Tree.Kind, String> OTHER_CONSTRUCTS =
            Map.of(Tree.Kind.CONTINUE, "continue", Tree.Kind.LAMBDA_EXPRESSION, "lambda", Tree.Kind.TRY, "try");
    /** Each of these calls the toString of its argument. */
    private static final Set<String> TEXT_MAKERS =
            Set.of("append", "format", "formatted", "print", "printf", "println", "toString", "valueOf");

    private final Source source;
    private final Pieces pieces;
    private final Dispatch dispatch;
    private Piece piece;

    Uses(Source source, Pieces pieces) {
        this.source = source;
        this.pieces = pieces;
        this.dispatch = new Dispatch(source, pieces.methods());
        this.piece = pieces.at(source.unit);
    }

    @Override
    public Void scan(Tree tree, Void nothing) {
        if (tree == null || tree.getKind() == Tree.Kind.PACKAGE) {
            return null;
        }
        Piece around = piece;
        piece = pieces.at(tree) == null ? around : pieces.at(tree);
        note("construct", LOOPS.getOrDefault(tree.getKind(), OTHER_CONSTRUCTS.get(tree.getKind())), tree);
        super.scan(tree, nothing);
        piece = around;
        return null;
    }

    @Override
    public Void visitImport(ImportTree tree, Void nothing) {
        MemberSelectTree imported = (MemberSelectTree) tree.getQualifiedIdentifier();
        if (!isOwn(elementOf(imported.getExpression())) && !isOwn(elementOf(imported))) {
            note("import", imported.toString().replace(".*", ""), tree);
        }
        return null;
    }

    /** A break that only ends a case of a switch is how a switch is written. */
    @Override
    public Void visitBreak(BreakTree tree, Void nothing) {
        for (Tree around : getCurrentPath()) {
            if (tree.getLabel() != null || LOOPS.containsKey(around.getKind())) {
                note("construct", "break", tree);
            }
            if (around.getKind() == Tree.Kind.SWITCH) {
                break;
            }
        }
        return null;
    }

    @Override
    public Void visitIdentifier(IdentifierTree tree, Void nothing) {
        TypeElement receiver = null;
        Element named = source.trees.getElement(getCurrentPath());
        for (TreePath path = getCurrentPath(); path != null && receiver == null; path = path.getParentPath()) {
            if (named instanceof ExecutableElement && path.getLeaf() instanceof ClassTree
                    && source.trees.getElement(path) instanceof TypeElement around && dispatch.has(around, named)) {
                receiver = around;
            }
        }
        mention(tree, named, receiver, true);
        return null;
    }

    @Override
    public Void visitMemberSelect(MemberSelectTree tree, Void nothing) {
        member(tree, tree.getExpression());
        return null;
    }

    @Override
    public Void visitMemberReference(MemberReferenceTree tree, Void nothing) {
        member(tree, tree.getQualifierExpression());
        return null;
    }

    @Override
    public Void visitNewClass(NewClassTree tree, Void nothing) {
        if (source.trees.getElement(getCurrentPath()) instanceof ExecutableElement constructor) {
            call(tree, constructor, null, false);
        }
        if (tree.getClassBody() != null) {
            pieces.at(tree.getClassBody()).parts.forEach(part -> piece.call(part, lineOf(tree)));
            TypeElement base = classOf(tree.getIdentifier());
            note("call", base == null || isOwn(base) ? null : base.toString(), tree);
        }
        return super.visitNewClass(tree, nothing);
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree tree, Void nothing) {
        if (TEXT_MAKERS.contains(MethodBody.lastName(tree.getMethodSelect()))
                && !isOwn(elementOf(tree.getMethodSelect()))) {
            tree.getArguments().forEach(argument -> callUnseen(argument, "toString"));
        }
        return super.visitMethodInvocation(tree, nothing);
    }

    @Override
    public Void visitBinary(BinaryTree tree, Void nothing) {
        if (tree.getKind() == Tree.Kind.PLUS) {
            callUnseen(tree.getLeftOperand(), "toString");
            callUnseen(tree.getRightOperand(), "toString");
        }
        return super.visitBinary(tree, nothing);
    }

    @Override
    public Void visitCompoundAssignment(CompoundAssignmentTree tree, Void nothing) {
        callUnseen(tree.getExpression(), "toString");
        return super.visitCompoundAssignment(tree, nothing);
    }

    @Override
    public Void visitEnhancedForLoop(EnhancedForLoopTree tree, Void nothing) {
        callUnseen(tree.getExpression(), "iterator");
        return super.visitEnhancedForLoop(tree, nothing);
    }

    /** Of a name such as java.util.Map.Entry only the whole counts, so that it can be allowed on its own. */
    private void member(Tree tree, ExpressionTree holder) {
        Element named = source.trees.getElement(getCurrentPath());
        boolean isPath = (holder instanceof IdentifierTree || holder instanceof MemberSelectTree)
                && !List.of("this", "super").contains(MethodBody.lastName(holder))
                && elementOf(holder) instanceof TypeElement;
        boolean isStatic = named instanceof TypeElement
                || (named != null && named.getModifiers().contains(Modifier.STATIC));
        boolean isClassLiteral = MethodBody.lastName(tree).equals("class");
        mention(tree, named, classOf(holder), !MethodBody.lastName(holder).equals("super"));
        if (isPath && isStatic && !isClassLiteral) {
            needImportOf(elementOf(holder), holder);
        } else {
            scan(holder, null);
        }
    }

    private void mention(Tree tree, Element named, TypeElement receiver, boolean isVirtual) {
        if (named instanceof ExecutableElement method) {
            call(tree, method, receiver, isVirtual);
        } else if (named != null && named.getKind().isField() && pieces.of(named) != null) {
            useField(tree, named);
        }
        if (named == null || isOwn(named)) {
            return;
        }
        if (named instanceof TypeElement type) {
            note("mention", type.getQualifiedName().toString(), tree);
        } else if (named.getModifiers().contains(Modifier.STATIC)) {
            note("mention", named.getEnclosingElement() + "." + named.getSimpleName(), tree);
        }
        needImportOf(named, tree);
    }

    private void useField(Tree tree, Element field) {
        Piece declared = pieces.of(field);
        ExpressionTree value = ((VariableTree) declared.tree).getInitializer();
        // A function that is kept in a field runs when it is used. Any other value was made long before.
        if (value != null && (value.getKind() == Tree.Kind.LAMBDA_EXPRESSION || value instanceof MemberReferenceTree)) {
            piece.call(declared, lineOf(tree));
        } else {
            piece.need(declared);
        }
        for (Piece part : pieces.of(field.getEnclosingElement()).parts) {
            if (part.tree instanceof BlockTree block && Source.all(ExpressionTree.class, block).stream()
                    .anyMatch(name -> field.getSimpleName().contentEquals(MethodBody.lastName(name)))) {
                piece.need(part);
            }
        }
    }

    private void call(Tree tree, ExecutableElement method, TypeElement receiver, boolean isVirtual) {
        TypeElement owner = Dispatch.ownerOf(method);
        if (pieces.of(method) != null) {
            piece.call(pieces.of(method), lineOf(tree));
        }
        if (method.getKind() == ElementKind.CONSTRUCTOR) {
            construct(tree, owner);
            return;
        }
        // A List may be the student's own in principle, but list.add() inside add is no recursion.
        if (isVirtual && dispatch.isOutsideJdk(receiver)) {
            dispatch.overriders(method, receiver).forEach(other -> piece.call(pieces.of(other), lineOf(tree)));
        }
        if (!isOwn(owner)) {
            for (TypeElement holder : dispatch.lineage(receiver == null ? owner : receiver)) {
                if (!isOwn(holder) && dispatch.has(holder, method)) {
                    note("call", holder + "." + method.getSimpleName(), tree);
                }
            }
        }
    }

    private void construct(Tree tree, TypeElement made) {
        if (!isOwn(made)) {
            note("call", tree instanceof IdentifierTree ? null : made.toString(), tree);
            return;
        }
        piece.need(pieces.of(made));
        dispatch.callbacks(made).forEach(method -> piece.need(pieces.of(method)));
        for (Piece part : pieces.of(made).parts) {
            boolean isBlock = part.tree instanceof BlockTree block && !block.isStatic();
            if (isBlock || (part.tree instanceof VariableTree field && field.getInitializer() != null
                    && !field.getModifiers().getFlags().contains(Modifier.STATIC))) {
                piece.need(part);
            }
        }
    }

    /** Links a method that Java calls without its being written, if it is the student's. */
    private void callUnseen(ExpressionTree operand, String name) {
        TypeElement receiver = classOf(operand);
        ExecutableElement method = dispatch.isOutsideJdk(receiver) ? dispatch.method(receiver, name) : null;
        if (method != null) {
            if (pieces.of(method) != null) {
                piece.call(pieces.of(method), lineOf(operand));
            }
            dispatch.overriders(method, receiver).forEach(other -> piece.call(pieces.of(other), lineOf(operand)));
        }
    }

    /** Links the import that lets a simple name be written. */
    private void needImportOf(Element named, Tree tree) {
        if (tree instanceof MemberSelectTree select && named.getEnclosingElement() instanceof TypeElement outer) {
            needImportOf(outer, select.getExpression());
        }
        if (!(tree instanceof IdentifierTree) || !source.isWritten(tree)) {
            return;
        }
        String home = String.valueOf(named.getEnclosingElement());
        for (ImportTree statement : source.unit.getImports()) {
            String imported = statement.getQualifiedIdentifier().toString();
            if (imported.equals(home + ".*") || imported.equals(home + "." + named.getSimpleName())) {
                piece.need(pieces.at(statement));
            }
        }
    }

    /** Returns whether something is, or is in, one of the student's classes. */
    private boolean isOwn(Element element) {
        return element != null && (pieces.of(element) != null || isOwn(element.getEnclosingElement()));
    }

    private Element elementOf(Tree child) {
        return source.element(getCurrentPath(), child);
    }

    private TypeElement classOf(Tree child) {
        return dispatch.classOf(source.trees.getTypeMirror(new TreePath(getCurrentPath(), child)));
    }

    private void note(String kind, String name, Tree tree) {
        if (name != null && source.isWritten(tree)) {
            piece.use(kind, name, lineOf(tree));
        }
    }

    /** Returns the line of a name, which in a chain of calls is below the start of the chain. */
    private int lineOf(Tree tree) {
        return source.lineAt(tree instanceof MemberSelectTree ? source.end(tree) - 1 : source.start(tree));
    }
}
