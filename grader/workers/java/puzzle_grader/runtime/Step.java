package puzzle_grader.runtime;

import java.util.List;
import puzzle_grader.protocol.Message;

/** One call that the judge asks for, with its values decoded. */
final class Step {
    final String action;
    final boolean isDeclared;
    final String owner;
    final String name;
    /** Null for a function or a constructor. */
    final Object subject;
    /** The arguments, and then the keyword arguments: Java takes both by position. */
    final List<Object> values;
    final int times;

    Step(List<Object> fields, Codec codec, Handles handles) {
        action = (String) fields.get(0);
        isDeclared = action.equals("declared");
        owner = (String) fields.get(1);
        name = (String) fields.get(2);
        subject = fields.get(3) instanceof Number number ? handles.object(number.intValue()) : null;
        values = codec.decodeAll((List<?>) fields.get(4));
        for (Object keyword : ((Message) fields.get(5)).values()) {
            values.add(codec.decode(keyword));
        }
        times = ((Number) fields.get(6)).intValue();
    }
}
