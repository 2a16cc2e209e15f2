package io.logboom.record;

import io.logboom.bytes.Bytes;
import io.logboom.bytes.Scan;

/** The grammar of RFC 5424's structured data: {@code [id name="value" ...]...}. */
public final class StructuredData {
    /** Is told the parts in order, as places in the scanned array. */
    public interface Visitor {
        default void element(int idStart, int idEnd) {}

        /** The value is without its quotes, and still escaped. */
        default void parameter(int nameStart, int nameEnd, int valueStart, int valueEnd) {}
    }

    private static final Visitor IGNORE = new Visitor() {};
    private static final int MALFORMED = -1;

    private StructuredData() {}

    /** Where the well-formed elements from {@code start} end; {@code start} if there is none. */
    public static int skip(byte[] bytes, int start, int end) {
        return scan(bytes, start, end, IGNORE);
    }

    public static void visit(Value value, Visitor visitor) {
        scan(value.bytes(), value.start(), value.end(), visitor);
    }

    /** Appends a parameter's value without its escapes. A backslash before any other character is itself. */
    public static void appendUnescaped(Bytes out, byte[] bytes, int start, int end) {
        int copied = start;
        for (int at = Scan.indexOf(bytes, start, end, '\\');
                at < end - 1;
                at = Scan.indexOf(bytes, at + 2, end, '\\')) {
            byte next = bytes[at + 1];
            if (next == '"' || next == '\\' || next == ']') {
                out.append(bytes, copied, at);
                copied = at + 1;
            }
        }
        out.append(bytes, copied, end);
    }

    private static int scan(byte[] bytes, int start, int end, Visitor visitor) {
        int at = start;
        while (at < end && bytes[at] == '[') {
            int next = element(bytes, at + 1, end, visitor);
            if (next == MALFORMED) {
                break;
            }
            at = next;
        }
        return at;
    }

    private static int element(byte[] bytes, int start, int end, Visitor visitor) {
        int at = skipName(bytes, start, end);
        if (at == start) {
            return MALFORMED;
        }
        visitor.element(start, at);
        while (at < end && bytes[at] == ' ') {
            int nameStart = at + 1;
            at = skipName(bytes, nameStart, end);
            if (at == nameStart) {
                continue; // Senders add spaces between parameters and before the bracket.
            }
            if (end - at < 3 || bytes[at] != '=' || bytes[at + 1] != '"') {
                return MALFORMED;
            }
            int quote = closingQuote(bytes, at + 2, end);
            if (quote == end) {
                return MALFORMED;
            }
            visitor.parameter(nameStart, at, at + 2, quote);
            at = quote + 1;
        }
        return at < end && bytes[at] == ']' ? at + 1 : MALFORMED;
    }

    private static int skipName(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end && bytes[at] > ' ' && bytes[at] != '=' && bytes[at] != ']' && bytes[at] != '"') {
            at++;
        }
        return at;
    }

    private static int closingQuote(byte[] bytes, int start, int end) {
        int at = Scan.indexOfEither(bytes, start, end, '"', '\\');
        while (at < end && bytes[at] == '\\') {
            at = Scan.indexOfEither(bytes, at + 2, end, '"', '\\');
        }
        return at;
    }
}
