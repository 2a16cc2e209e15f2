package io.logboom.json;

/** Finds where the parts of JSON text end. It checks no more than that takes. */
final class JsonScan {
    /** The text is cut short, malformed or too deep here. */
    static final int STOP = -1;

    static final int MAX_DEPTH = 1000;

    private JsonScan() {}

    static int skipSpace(byte[] json, int start, int end) {
        int at = start;
        while (at < end && isSpace(json[at])) {
            at++;
        }
        return at;
    }

    private static boolean isSpace(byte value) {
        return value <= ' ' && (value == ' ' || value == '\n' || value == '\t' || value == '\r');
    }

    /** Where the next token starts after {@code mark}, which must be the first one from {@code start}. */
    static int after(char mark, byte[] json, int start, int end) {
        int at = skipSpace(json, start, end);
        if (at == end || json[at] != mark) {
            return STOP;
        }
        at = skipSpace(json, at + 1, end);
        return at < end ? at : STOP;
    }

    /** Where the string closes whose content begins at {@code start}; {@code end} if it never does. */
    static int closingQuote(Quotes quotes, byte[] json, int start, int end) {
        int at = quotes.next(json, start, end);
        while (at < end && json[at] != '"') {
            at = quotes.next(json, at + 2, end);
        }
        return at;
    }

    /** Where the value that starts at {@code start} ends, inside {@code depth} containers. */
    static int skipValue(Quotes quotes, byte[] json, int start, int end, int depth) {
        byte first = json[start];
        if (first == '"') {
            int quote = closingQuote(quotes, json, start + 1, end);
            return quote < end ? quote + 1 : STOP;
        }
        if (first == '{' || first == '[') {
            return depth < MAX_DEPTH ? skipRest(quotes, json, start + 1, end, depth + 1) : STOP;
        }
        return skipWord(json, start, end);
    }

    /** Where the container at level {@code depth} ends, from a place in it that is outside a string. */
    static int skipRest(Quotes quotes, byte[] json, int start, int end, int depth) {
        int level = depth;
        for (int at = start; at < end; at++) {
            int value = json[at];
            if (value == '"') {
                at = closingQuote(quotes, json, at + 1, end);
            } else if ((value | 0x20) == '{' && ++level > MAX_DEPTH) { // Bit 5 turns brackets into braces.
                return STOP;
            } else if ((value | 0x20) == '}' && --level < depth) {
                return at + 1;
            }
        }
        return STOP;
    }

    /** Passes a number or literal, or whatever stands in its place. */
    static int skipWord(byte[] json, int start, int end) {
        int at = start;
        while (at < end && json[at] > ' ' && json[at] != ',' && (json[at] | 0x20) != '}') {
            at++;
        }
        return at > start ? at : STOP;
    }
}
