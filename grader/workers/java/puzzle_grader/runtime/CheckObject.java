package puzzle_grader.runtime;

import java.util.List;

/**
 * A function, an enum member or another object of the check's, before it is given a Java type.
 *
 * @param className the name of its class in the check
 * @param member its name if it is a member of an enum, or else null
 * @param operators the special methods that it has, such as __call__
 * @param base the decoded value inside it if its class derives from a built-in one, or else null
 */
record CheckObject(int number, String className, String member, List<String> operators, Object base) {
    boolean has(String operator) {
        return operators.contains(operator);
    }
}
