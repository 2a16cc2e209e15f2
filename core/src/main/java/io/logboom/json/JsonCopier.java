package io.logboom.json;

import static io.logboom.json.JsonScan.STOP;

import io.logboom.bytes.Bytes;
import io.logboom.encode.JsonText;
import io.logboom.record.Value;

/**
 * Copies an object or array so that it is safe to write out as it is: valid JSON and UTF-8, on one line, with only the
 * first of duplicate keys. Reused by one thread.
 */
final class JsonCopier {
    private final Bytes unescaped = new Bytes();
    private final Value string = new Value();
    private final KeySet keys = new KeySet();
    private final Quotes quotes = new Quotes();

    /** The value's brackets must balance within the depth limit. Returns false, with rubbish in out, if it is malformed. */
    boolean append(Bytes out, byte[] json, int start, int end) {
        keys.clear();
        quotes.forget();
        return value(out, json, start, end, 0) == end;
    }

    private int value(Bytes out, byte[] json, int start, int end, int depth) {
        if (json[start] == '{' || json[start] == '[') {
            return depth < JsonScan.MAX_DEPTH ? container(out, json, start, end, depth + 1) : STOP;
        }
        if (json[start] == '"') {
            return string(out, json, start, end);
        }
        int after = JsonScan.skipWord(json, start, end);
        if (after == STOP || !(JsonScalars.isNumber(json, start, after) || JsonScalars.isLiteral(json, start, after))) {
            return STOP;
        }
        out.append(json, start, after);
        return after;
    }

    private int container(Bytes out, byte[] json, int start, int end, int depth) {
        boolean object = json[start] == '{';
        char close = object ? '}' : ']';
        char before = (char) json[start];
        out.append(before);
        int at = JsonScan.skipSpace(json, start + 1, end);
        for (boolean first = true; at < end && json[at] != close; first = false) {
            int kept = out.length();
            if (!first) {
                at = JsonScan.after(',', json, at, end);
                out.append(',');
            }
            int keyStart = out.length();
            if (object && at != STOP) {
                at = json[at] == '"' ? string(out, json, at, end) : STOP;
                at = at == STOP ? STOP : JsonScan.after(':', json, at, end);
                out.append(':');
            }
            boolean repeated = object && !keys.add(start, out.array(), keyStart, out.length());
            at = at == STOP ? STOP : value(out, json, at, end, depth);
            if (at == STOP) {
                return STOP;
            }
            if (repeated) {
                out.setLength(kept);
            }
            at = JsonScan.skipSpace(json, at, end);
        }
        out.append(close);
        return at < end ? at + 1 : STOP;
    }

    private int string(Bytes out, byte[] json, int start, int end) {
        int quote = JsonScan.closingQuote(quotes, json, start + 1, end);
        unescaped.clear();
        JsonScalars.unescape(json, start + 1, quote, unescaped, string);
        JsonText.appendQuoted(out, string.bytes(), string.start(), string.end());
        return quote < end ? quote + 1 : STOP;
    }
}
