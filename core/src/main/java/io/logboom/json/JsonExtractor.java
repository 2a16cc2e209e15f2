package io.logboom.json;

import static io.logboom.json.JsonScan.STOP;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.bytes.Bytes;
import io.logboom.bytes.Scan;
import io.logboom.bytes.Words;
import io.logboom.record.Value;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values of some paths in one pass, which ends as soon as none is left to find. Of text that is cut short it
 * gives the values that are surely complete. It allocates nothing once its buffers have grown. Reused by one thread.
 */
public final class JsonExtractor {
    /** One key of one or more paths. */
    private static final class Node {
        final byte[] key;
        final long firstWord;
        final Value value = new Value();
        Node[] children = {};
        /** Has the bit of each child's key length, modulo 64, which rules out most keys at once. */
        long childLengths;

        boolean wanted;
        long seenInScan;

        Node(byte[] key) {
            this.key = key;
            this.firstWord = Words.getLong(Arrays.copyOf(key, Long.BYTES), 0);
        }

        Node child(byte[] childKey) {
            Node child = find(childKey, 0, childKey.length);
            if (child == null) {
                child = new Node(childKey);
                children = Arrays.copyOf(children, children.length + 1);
                children[children.length - 1] = child;
                childLengths |= 1L << childKey.length;
            }
            return child;
        }

        @Nullable
        Node find(byte[] bytes, int start, int end) {
            if ((childLengths & (1L << (end - start))) != 0) {
                for (Node child : children) {
                    if (child.key.length == end - start && child.isAt(bytes, start, end)) {
                        return child;
                    }
                }
            }
            return null;
        }

        /** Most keys fit in a word, and a call would cost them more than the comparison. */
        private boolean isAt(byte[] bytes, int start, int end) {
            return (key.length <= Long.BYTES && start <= bytes.length - Long.BYTES)
                    ? ((Words.getLong(bytes, start) ^ firstWord) << (Long.SIZE - Byte.SIZE * key.length)) == 0
                    : Arrays.equals(key, 0, key.length, bytes, start, end);
        }
    }

    private final Node root = new Node(new byte[0]);
    private final Value[] values;
    private final Bytes room = new Bytes();
    private final Value escapedKey = new Value();
    private final JsonCopier copier = new JsonCopier();
    private final Quotes quotes = new Quotes();
    private long scan;

    public JsonExtractor(List<JsonPath> paths) {
        values = paths.stream().map(this::add).toArray(Value[]::new);
    }

    private Value add(JsonPath path) {
        Node node = root;
        for (String key : path.keys()) {
            node = node.child(key.getBytes(UTF_8));
        }
        node.wanted = true;
        return node.value;
    }

    /** What the last scan found for a path, by its place in the list. It may borrow the scanned bytes. */
    public Value value(int path) {
        return values[path];
    }

    /** Finds nothing in text that does not start as an object, after spaces or {@code @cee:}. */
    public void scan(byte[] json, int start, int end) {
        scan++;
        quotes.forget();
        room.clear();
        for (Value value : values) {
            value.clear();
        }
        int at = JsonScan.skipSpace(json, start, end);
        if (Scan.startsWith(json, at, end, "@cee:")) {
            at = JsonScan.skipSpace(json, at + 5, end);
        }
        if (at < end && json[at] == '{') {
            object(root, json, at, end, 1, false);
        }
    }

    /** Returns where the object ends. Unless {@code needsEnd}, it stops once the node's children are found. */
    private int object(Node node, byte[] json, int start, int end, int depth, boolean needsEnd) {
        int missing = node.children.length;
        int at = JsonScan.after('{', json, start, end);
        while (at != STOP && json[at] == '"') {
            at = skipUnwantedStrings(node, json, at, end);
            int keyEnd = quotes.next(json, at + 1, end);
            Node child;
            if (keyEnd < end && json[keyEnd] == '"') {
                child = node.find(json, at + 1, keyEnd);
            } else {
                keyEnd = JsonScan.closingQuote(quotes, json, keyEnd, end);
                JsonScalars.unescape(json, at + 1, keyEnd, room, escapedKey);
                child = node.find(escapedKey.bytes(), escapedKey.start(), escapedKey.end());
            }
            at = keyEnd < end ? JsonScan.after(':', json, keyEnd + 1, end) : STOP;
            if (at == STOP) {
                return STOP;
            }
            if (child == null || child.seenInScan == scan) {
                at = JsonScan.skipValue(quotes, json, at, end, depth);
            } else {
                at = member(child, json, at, end, depth, --missing > 0 || needsEnd);
                if (missing == 0) {
                    return needsEnd && at != STOP ? JsonScan.skipRest(quotes, json, at, end, depth) : STOP;
                }
            }
            if (at == STOP) {
                return STOP;
            }
            int next = JsonScan.after(',', json, at, end);
            if (next == STOP) {
                at = JsonScan.skipSpace(json, at, end);
                break;
            }
            at = next;
        }
        return at != STOP && at < end && json[at] == '}' ? at + 1 : STOP;
    }

    /** Passes the commonest members, {@code "key":"text",} with no space or escape, and returns where a key starts. */
    private int skipUnwantedStrings(Node node, byte[] json, int start, int end) {
        int at = start;
        while (true) {
            int keyEnd = quotes.next(json, at + 1, end);
            if (!isBetweenStrings(':', json, keyEnd, end) || node.find(json, at + 1, keyEnd) != null) {
                return at;
            }
            int valueEnd = quotes.next(json, keyEnd + 3, end);
            if (!isBetweenStrings(',', json, valueEnd, end)) {
                return at;
            }
            at = valueEnd + 2;
        }
    }

    private static boolean isBetweenStrings(char mark, byte[] json, int quote, int end) {
        return quote <= end - Integer.BYTES
                && (Words.getInt(json, quote) & 0xFFFFFF) == ('"' | (mark << 8) | ('"' << 16));
    }

    private int member(Node node, byte[] json, int start, int end, int depth, boolean needsEnd) {
        node.seenInScan = scan;
        int after = node.children.length > 0 && json[start] == '{' && depth < JsonScan.MAX_DEPTH
                ? object(node, json, start, end, depth + 1, needsEnd || node.wanted)
                : JsonScan.skipValue(quotes, json, start, end, depth);
        if (node.wanted && after != STOP) {
            take(json, start, after, after == end, node.value);
        }
        return after;
    }

    private void take(byte[] json, int start, int end, boolean endsText, Value into) {
        if (json[start] == '"') {
            JsonScalars.unescape(json, start + 1, end - 1, room, into);
        } else if (json[start] == '{' || json[start] == '[') {
            int from = room.length();
            if (copier.append(room, json, start, end)) {
                into.set(Value.Kind.JSON, room.array(), from, room.length());
            }
        } else if ((!endsText && JsonScalars.isNumber(json, start, end)) || JsonScalars.isLiteral(json, start, end)) {
            into.set(Value.Kind.JSON, json, start, end);
        }
    }
}
