package puzzle_grader.runtime;

import java.io.File;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeParseException;
import java.util.HexFormat;
import java.util.List;
import puzzle_grader.protocol.Message;

/** The values that have no parts: numbers, text, dates and paths. A new kind goes in `decode` and `encode`. */
final class Scalars {
    private static final int LONGEST_PLAIN_TEXT = 200_000;
    private static final int WIDE_NUMBER_BYTES = 12;

    private Scalars() {}

    /** Returns whether a value is JSON's own, and small enough to send without counting. */
    static boolean isPlain(Object value) {
        if (value instanceof Double || value instanceof Float) {
            return Double.isFinite(((Number) value).doubleValue());
        }
        return value == null || value instanceof Integer || value instanceof Long || value instanceof Boolean
                || value instanceof Short || value instanceof Byte || value instanceof Character
                || (value instanceof String text && text.length() <= LONGEST_PLAIN_TEXT)
                || (value.getClass() == BigInteger.class && ((BigInteger) value).bitLength() < Long.SIZE);
    }

    /** Returns a plain value as JSON has it. */
    static Object plain(Object value) {
        return value instanceof Character ? value.toString() : value;
    }

    /** Returns about how many bytes a value takes in JSON, beyond what a small number takes. */
    static long extraBytes(Object value) {
        if (value == null) {
            return 0;
        }
        if (value instanceof String text) {
            long bytes = text.length();
            for (int index = 0; index < text.length(); index++) {
                char letter = text.charAt(index);
                if (letter == '\n' || letter == '"' || letter == '\\') {
                    bytes += 1;
                } else if (letter < ' ' || letter > '~') {
                    bytes += 5;
                }
            }
            return bytes;
        }
        if (value instanceof Long number) {
            return number == number.intValue() ? 0 : WIDE_NUMBER_BYTES;
        }
        if (value instanceof Double number) {
            return number == number.intValue() ? 0 : WIDE_NUMBER_BYTES;
        }
        if (value.getClass() == BigInteger.class) {
            return ((BigInteger) value).bitLength() / 4;
        }
        return value.getClass() == BigDecimal.class ? ((BigDecimal) value).unscaledValue().bitLength() / 3 : 0;
    }

    /** Encodes a scalar that JSON lacks. Returns null for any other value. */
    static Message encode(Object value) {
        if (value instanceof Double || value instanceof Float) {
            double number = ((Number) value).doubleValue();
            return asText("float", Double.isNaN(number) ? "nan" : number > 0 ? "inf" : "-inf");
        }
        if (value instanceof BigInteger number) {
            String digits = HexFormat.of().formatHex(number.abs().toByteArray());
            return asText("int", number.signum() < 0 ? "-" + digits : digits);
        }
        if (value instanceof Path || value instanceof File) {
            return asText("Path", value.toString());
        }
        return switch (value.getClass().getName()) {
            case "java.math.BigDecimal" -> asText("Decimal", value.toString());
            case "java.time.LocalDate" -> asText("date", value.toString());
            case "java.time.LocalTime" -> asText("time", value.toString());
            case "java.time.LocalDateTime" -> asText("datetime", value.toString());
            default -> null;
        };
    }

    /** Decodes a scalar that JSON lacks. */
    static Object decode(Message value) {
        String kind = value.text("kind");
        String text = value.get("parts") instanceof List<?> parts && !parts.isEmpty()
                ? String.valueOf(parts.get(0)) : "";
        try {
            return switch (kind) {
                case "int" -> fromHexadecimal(text);
                case "float" -> nonFinite(text);
                case "Decimal" -> text.contains("N") || text.contains("I") ? nonFinite(text) : new BigDecimal(text);
                case "bytes" -> HexFormat.of().parseHex(text);
                case "Path", "PurePosixPath", "PureWindowsPath" -> Path.of(text);
                case "date" -> LocalDate.parse(text);
                case "time" -> LocalTime.parse(text);
                case "datetime" -> LocalDateTime.parse(text);
                case "builtin", "shared class" -> throw new Guard.CannotCross("the built-in " + value.text("name"));
                default -> throw new Guard.CannotCross("a value of type " + kind);
            };
        } catch (DateTimeParseException hasZone) {
            throw new Guard.CannotCross("a " + kind + " with a time zone");
        }
    }

    /** Converts a decoded scalar to a class that is not primitive. What cannot be converted is returned as it is. */
    static Object convert(Object value, Class<?> type) {
        if (value instanceof Number number && !Project.isStudents(value.getClass())) {
            return convertNumber(number, type);
        }
        if (value instanceof String text) {
            if (type == Character.class && text.length() == 1) {
                return text.charAt(0);
            }
            if (type == char[].class) {
                return text.toCharArray();
            }
            return type == StringBuilder.class ? new StringBuilder(text) : convertPath(text, type, text);
        }
        if (value instanceof Character && type == String.class) {
            return value.toString();
        }
        return !type.isInstance(value) && value instanceof Path ? convertPath(value.toString(), type, value) : value;
    }

    private static Object convertPath(String path, Class<?> type, Object otherwise) {
        if (type == String.class) {
            return path;
        }
        return type == File.class ? new File(path) : type == Path.class ? Path.of(path) : otherwise;
    }

    /** Converts a number. One that is too wide is cut down, as a cast would, and the check then sees the loss. */
    private static Object convertNumber(Number number, Class<?> type) {
        if (type == Double.class) {
            return number.doubleValue();
        }
        if (type == Float.class) {
            return number.floatValue();
        }
        boolean isFloating = number instanceof Double || number instanceof Float;
        if (type == BigDecimal.class && (!isFloating || Double.isFinite(number.doubleValue()))) {
            return new BigDecimal(number.toString());
        }
        if (isFloating || number instanceof BigDecimal) {
            return number;
        }
        if (type == Long.class) {
            return number.longValue();
        }
        if (type == Short.class) {
            return number.shortValue();
        }
        if (type == Byte.class) {
            return number.byteValue();
        }
        if (type == BigInteger.class) {
            return number instanceof BigInteger ? number : BigInteger.valueOf(number.longValue());
        }
        boolean isSmall = number instanceof Long && number.longValue() == number.intValue();
        return type == Integer.class || isSmall ? (Object) number.intValue() : number;
    }

    private static Message asText(String kind, String text) {
        return Encoder.fixed(kind, List.of(text));
    }

    private static Object nonFinite(String text) {
        if (text.contains("nan") || text.contains("NaN")) {
            return Double.NaN;
        }
        return text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }

    /** Reads Python's hex(). Going through bytes takes linear time, which BigInteger's own parser does not. */
    private static BigInteger fromHexadecimal(String text) {
        String digits = text.substring(text.indexOf('x') + 1);
        byte[] magnitude = HexFormat.of().parseHex(digits.length() % 2 == 0 ? digits : "0" + digits);
        return new BigInteger(text.startsWith("-") ? -1 : 1, magnitude);
    }
}
