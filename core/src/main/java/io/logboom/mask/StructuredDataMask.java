package io.logboom.mask;

import io.logboom.bytes.Bytes;
import io.logboom.record.StructuredData;
import io.logboom.record.Value;
import java.util.Arrays;

/**
 * Masks structured data part by part, so that it stays well-formed. A pattern sees each id, name and value, and each
 * parameter as {@code name=value} and {@code name="value"}. Reused by one thread.
 */
final class StructuredDataMask implements StructuredData.Visitor {
    private final Replacer[] rules;
    private final Bytes masked = new Bytes();
    private final Bytes room = new Bytes();
    private final Bytes pair = new Bytes();
    private final Value part = new Value();
    private byte[] bytes = {};
    /** How far the original has been written to {@link #masked}. */
    private int copied;

    StructuredDataMask(Replacer[] rules) {
        this.rules = rules;
    }

    /** If anything matches, points the value at a masked copy, and returns true. */
    boolean replaceIn(Value structuredData) {
        bytes = structuredData.bytes();
        copied = structuredData.start();
        masked.clear();
        StructuredData.visit(structuredData, this);
        if (masked.isEmpty()) {
            return false;
        }
        masked.append(bytes, copied, structuredData.end());
        structuredData.set(Value.Kind.STRUCTURED_DATA, masked.array(), 0, masked.length());
        return true;
    }

    @Override
    public void element(int idStart, int idEnd) {
        maskName(idStart, idEnd);
    }

    @Override
    public void parameter(int nameStart, int nameEnd, int valueStart, int valueEnd) {
        maskName(nameStart, nameEnd);
        room.clear();
        StructuredData.appendUnescaped(room, bytes, valueStart, valueEnd);
        part.setText(room);
        boolean hit = false;
        for (Replacer rule : rules) {
            hit |= replaceNamed(rule, nameStart, nameEnd, true) || replaceNamed(rule, nameStart, nameEnd, false);
            hit |= rule.replaceIn(part, room);
        }
        if (hit) {
            skipOriginal(valueStart, valueEnd);
            for (int at = part.start(); at < part.end(); at++) {
                byte next = part.bytes()[at];
                if (next == '"' || next == '\\' || next == ']') {
                    masked.append('\\');
                }
                masked.append(part.bytes(), at, at + 1);
            }
        }
    }

    /** A match that runs from the name into the value takes all of the value, whatever spaces or quotes it holds. */
    private boolean replaceNamed(Replacer rule, int nameStart, int nameEnd, boolean quoted) {
        int lead = nameEnd - nameStart + 1;
        int beforeValue = quoted ? lead + 1 : lead;
        pair.clear();
        pair.append(bytes, nameStart, nameStart + beforeValue);
        pair.append(part.bytes(), part.start(), part.end());
        if (quoted) {
            pair.append('"');
        }
        int from = room.length();
        if (!rule.appendIfAcross(room, pair, beforeValue)) {
            return false;
        }
        // The name, and the quotes, are there already.
        byte[] text = room.array();
        int to = room.length();
        if (to - from >= lead && Arrays.equals(text, from, from + lead, pair.array(), 0, lead)) {
            from += lead;
            from += from < to && text[from] == '"' ? 1 : 0;
            to -= from < to && text[to - 1] == '"' ? 1 : 0;
        }
        part.setText(text, from, to);
        return true;
    }

    private void maskName(int start, int end) {
        room.clear();
        part.setText(bytes, start, end);
        boolean hit = false;
        for (Replacer rule : rules) {
            hit |= rule.replaceIn(part, room);
        }
        if (hit) {
            skipOriginal(start, end);
            for (int at = part.start(); at < part.end(); at++) {
                byte next = part.bytes()[at];
                masked.append(next <= ' ' || next == '=' || next == ']' || next == '"' ? '_' : (char) next);
            }
            if (part.length() == 0) {
                masked.append('_');
            }
        }
    }

    private void skipOriginal(int start, int end) {
        masked.append(bytes, copied, start);
        copied = end;
    }
}
