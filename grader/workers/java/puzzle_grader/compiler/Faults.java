package puzzle_grader.compiler;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import puzzle_grader.protocol.Message;

/** Numbers the errors that are real, and traces each that only follows from a repair to its cause. */
final class Faults {
    /** The name that an error says cannot be found or applied. */
    private static final Pattern SUBJECT = Pattern.compile(
            "(?:symbol: +\\w+ |^package |^constructor |^method |^no suitable \\w+ found for )([\\w$]+)");

    private final int first;
    private final List<Message> found = new ArrayList<>();
    /** The fault for which each name was removed from the code that these sources are compiled against. */
    private final Map<String, Number> lostBefore;
    private final Map<String, Integer> lost = new LinkedHashMap<>();
    private final Map<String, Integer> lostInThisRound = new LinkedHashMap<>();
    private final Set<String> seen = new HashSet<>();

    Faults(Message request) {
        first = request.integer("first_fault");
        lostBefore = request.map("lost");
    }

    Message addedTo(Message code) {
        return code.with("faults", found).with("lost", lost);
    }

    /** Returns the number of the fault behind an error. `around` is the text of the member that has it. */
    int causeOf(Message error, String around) {
        Matcher subject = SUBJECT.matcher(error.text("text"));
        if (subject.find()) {
            Number cause = lostBefore.getOrDefault(subject.group(1), lost.get(subject.group(1)));
            if (cause != null) {
                return cause.intValue();
            }
        }
        if (!lost.isEmpty()) {
            for (String word : around.split("[^\\w$]+")) {
                if (lost.containsKey(word)) {
                    return lost.get(word);
                }
            }
        }
        return add(error);
    }

    /** Returns the fault of an abstract method that a class lacks. javac names only one of them. */
    int ofUnwritten(Message error, String method, int named) {
        String name = method.substring(0, method.indexOf('('));
        if (lost.containsKey(name) || error.text("text").contains(" " + name + "(")) {
            return lost.getOrDefault(name, named);
        }
        Message own = new Message();
        own.putAll(error);
        return add(own.with("text", error.text("text").replaceFirst("(?s)(?<=abstract method ).*", "") + method));
    }

    /** Returns the first fault in a file, or the given one if it has none. */
    int firstIn(String path, int otherwise) {
        for (Message fault : found) {
            if (fault.text("file").equals(path)) {
                return first + found.indexOf(fault);
            }
        }
        return otherwise;
    }

    /** Returns whether this was asked before, of the same error. */
    boolean isRepeated(Message error) {
        return !seen.add(error.text("file") + error.get("line") + error.text("text"));
    }

    /** Notes that a name is gone from the next round on. */
    void lose(CharSequence name, int fault) {
        if (!name.isEmpty()) {
            lostInThisRound.putIfAbsent(name.toString(), fault);
        }
    }

    boolean wasLost(String name) {
        return lost.containsKey(name);
    }

    void endRound() {
        lostInThisRound.forEach(lost::putIfAbsent);
    }

    private int add(Message error) {
        found.add(error);
        return first + found.size() - 1;
    }
}
