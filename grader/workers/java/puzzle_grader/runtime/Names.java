package puzzle_grader.runtime;

/** Matches the check's spelling of a name with the student's. */
final class Names {
    static final String CONSTRUCTOR = "__init__";
    static final String GRAPH = "<graph>";

    private Names() {}

    /** Returns what all spellings of a name share: shiftLeft and shift_left give shiftleft. */
    static String normalize(String name) {
        StringBuilder normalized = new StringBuilder();
        for (char letter : name.toCharArray()) {
            if (Character.isLetterOrDigit(letter)) {
                normalized.append(Character.toLowerCase(letter));
            }
        }
        return normalized.toString();
    }

    static boolean match(String one, String other) {
        return normalize(one).equals(normalize(other));
    }

    static String snakeCase(String name) {
        StringBuilder words = new StringBuilder();
        boolean followsLowerCase = false;
        for (char letter : name.toCharArray()) {
            if (followsLowerCase && Character.isUpperCase(letter)) {
                words.append('_');
            }
            words.append(Character.toLowerCase(letter));
            followsLowerCase = Character.isLowerCase(letter) || Character.isDigit(letter);
        }
        return words.toString();
    }
}
