package io.logboom.encode;

import static java.util.Objects.requireNonNull;

import io.logboom.bytes.Bytes;
import io.logboom.bytes.Hash;
import io.logboom.bytes.Scan;
import io.logboom.record.StructuredData;
import io.logboom.record.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes structured data as an object of objects. No key is written twice: elements with one id are merged, and a
 * repeated parameter gives an array. Time is linear in the number of parameters. Reused by one thread.
 */
final class StructuredDataJson implements StructuredData.Visitor {
    /** An element's id, a parameter's name, or one of its values. Each lists its children in order of arrival. */
    private static final class Node {
        int start;
        int end;
        int slot;

        @Nullable
        Node parent;

        @Nullable
        Node firstChild;

        @Nullable
        Node lastChild;

        @Nullable
        Node next;
    }

    private final List<Node> pool = new ArrayList<>();
    private final Node root = new Node();
    private final Bytes unescaped = new Bytes();
    /** The ids and names so far, by open addressing; at most half full. */
    private @Nullable Node[] names = new Node[64];

    private int used;
    private byte[] bytes = {};
    private Node element = root;

    /** Returns false if invalid UTF-8 became U+FFFD. */
    boolean append(Bytes out, Value structuredData) {
        bytes = structuredData.bytes();
        // An id takes three bytes at the least.
        if (names.length < structuredData.length()) {
            names = new Node[Integer.highestOneBit(structuredData.length()) * 2];
        }
        root.firstChild = null;
        root.lastChild = null;
        StructuredData.visit(structuredData, this);
        boolean valid = true;
        out.append('{');
        for (Node id = root.firstChild; id != null; id = id.next) {
            appendKey(out, id);
            out.append('{');
            for (Node name = id.firstChild; name != null; name = name.next) {
                appendKey(out, name);
                valid &= appendValues(out, requireNonNull(name.firstChild));
                appendCommaUnlessLast(out, name);
            }
            out.append('}');
            appendCommaUnlessLast(out, id);
        }
        out.append('}');
        used = 0;
        return valid;
    }

    @Override
    public void element(int idStart, int idEnd) {
        element = childNamed(root, idStart, idEnd);
    }

    @Override
    public void parameter(int nameStart, int nameEnd, int valueStart, int valueEnd) {
        addChild(childNamed(element, nameStart, nameEnd), valueStart, valueEnd);
    }

    @SuppressWarnings("ReferenceEquality")
    private Node childNamed(Node parent, int start, int end) {
        int slot = (int) Hash.of(Hash.TABLE_SEED + parent.start, bytes, start, end) & (names.length - 1);
        for (Node found = names[slot]; found != null; found = names[slot]) {
            if (found.parent == parent && Arrays.equals(bytes, found.start, found.end, bytes, start, end)) {
                return found;
            }
            slot = (slot + 1) & (names.length - 1);
        }
        Node child = addChild(parent, start, end);
        child.slot = slot;
        names[slot] = child;
        return child;
    }

    private Node addChild(Node parent, int start, int end) {
        if (used == pool.size()) {
            pool.add(new Node());
        }
        Node child = pool.get(used++);
        child.start = start;
        child.end = end;
        child.parent = parent;
        child.firstChild = null;
        child.lastChild = null;
        child.next = null;
        if (parent.lastChild == null) {
            parent.firstChild = child;
        } else {
            parent.lastChild.next = child;
        }
        parent.lastChild = child;
        return child;
    }

    /** Also empties the name's slot for the next record. */
    private void appendKey(Bytes out, Node name) {
        names[name.slot] = null;
        JsonText.appendQuoted(out, bytes, name.start, name.end);
        out.append(':');
    }

    private boolean appendValues(Bytes out, Node first) {
        if (first.next == null) {
            return appendValue(out, first);
        }
        boolean valid = true;
        out.append('[');
        for (Node value = first; value != null; value = value.next) {
            valid &= appendValue(out, value);
            appendCommaUnlessLast(out, value);
        }
        out.append(']');
        return valid;
    }

    private boolean appendValue(Bytes out, Node value) {
        if (Scan.indexOf(bytes, value.start, value.end, '\\') == value.end) {
            return JsonText.appendQuoted(out, bytes, value.start, value.end);
        }
        unescaped.clear();
        StructuredData.appendUnescaped(unescaped, bytes, value.start, value.end);
        return JsonText.appendQuoted(out, unescaped.array(), 0, unescaped.length());
    }

    private static void appendCommaUnlessLast(Bytes out, Node node) {
        if (node.next != null) {
            out.append(',');
        }
    }
}
