package puzzle_grader.runtime;

import java.util.List;
import puzzle_grader.protocol.Message;

/** A declared method, as the protocol's JavaMethodBinding describes it. */
final class DeclaredMethod {
    final String name;
    /** The student's name for it, or null if their source has no such method. */
    final String spelling;
    /** The names to look for if it has no spelling, as when it is inherited from the JDK. */
    final List<String> usualSpellings;
    final int parameterCount;
    final boolean isVariadic;
    final boolean returnsNothing;
    /** Whether the grader put it in, so that a stand-in can answer for it. */
    final boolean isMissing;

    DeclaredMethod(Message binding) {
        name = binding.text("name");
        spelling = binding.text("spelling");
        usualSpellings = binding.list("usual_spellings");
        parameterCount = binding.integer("parameter_count");
        isVariadic = binding.is("is_variadic");
        returnsNothing = binding.is("returns_nothing");
        isMissing = binding.is("is_missing");
    }
}
