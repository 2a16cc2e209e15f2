package io.logboom.json;

import io.logboom.bytes.Bytes;
import io.logboom.bytes.Scan;
import io.logboom.record.Value;

/** The grammar of JSON's numbers, literals and escapes. */
public final class JsonScalars {
    private static final int REPLACEMENT = 0xFFFD;

    private JsonScalars() {}

    public static boolean isLiteral(byte[] json, int start, int end) {
        return end - start == 4
                ? Scan.startsWith(json, start, end, "true") || Scan.startsWith(json, start, end, "null")
                : end - start == 5 && Scan.startsWith(json, start, end, "false");
    }

    public static boolean isNumber(byte[] json, int start, int end) {
        int first = start < end && json[start] == '-' ? start + 1 : start;
        int at = Scan.skipDigits(json, first, end);
        if (at == first || (json[first] == '0' && at > first + 1)) {
            return false;
        }
        if (at < end && json[at] == '.') {
            first = at + 1;
            at = Scan.skipDigits(json, first, end);
        }
        if (at > first && at < end - 1 && (json[at] | 0x20) == 'e') {
            first = json[at + 1] == '+' || json[at + 1] == '-' ? at + 2 : at + 1;
            at = Scan.skipDigits(json, first, end);
        }
        return at > first && at == end;
    }

    /** Points {@code into} at a string's content, which is copied to {@code room} only if it has escapes. */
    static void unescape(byte[] json, int start, int end, Bytes room, Value into) {
        int at = Scan.indexOf(json, start, end, '\\');
        if (at == end) {
            into.setText(json, start, end);
            return;
        }
        int from = room.length();
        int copied = start;
        while (at < end - 1) {
            room.append(json, copied, at);
            copied = appendEscaped(room, json, at, end);
            at = Scan.indexOf(json, copied, end, '\\');
        }
        room.append(json, copied, end);
        into.setText(room.array(), from, room.length());
    }

    /** Returns where the escape ends. One that JSON does not have, as in a Windows path, stays as written. */
    private static int appendEscaped(Bytes out, byte[] json, int at, int end) {
        int kind = "\"\\/nrtbf".indexOf(json[at + 1]);
        if (kind >= 0) {
            out.append("\"\\/\n\r\t\b\f".charAt(kind));
            return at + 2;
        }
        int unit = codeUnit(json, at, end);
        if (unit < 0) {
            out.append('\\');
            return at + 1;
        }
        int next = Character.isHighSurrogate((char) unit) ? codeUnit(json, at + 6, end) : -1;
        if (next >= 0 && Character.isLowSurrogate((char) next)) {
            appendCodePoint(out, Character.toCodePoint((char) unit, (char) next));
            return at + 12;
        }
        appendCodePoint(out, Character.isSurrogate((char) unit) ? REPLACEMENT : unit);
        return at + 6;
    }

    /** Negative where there is no escape with four hex digits. */
    private static int codeUnit(byte[] json, int at, int end) {
        if (end - at < 6 || json[at] != '\\' || json[at + 1] != 'u') {
            return -1;
        }
        int unit = 0;
        for (int i = at + 2; i < at + 6; i++) {
            unit = unit << 4 | Character.digit(json[i] & 0xFF, 16);
        }
        return unit;
    }

    private static void appendCodePoint(Bytes out, int code) {
        int following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
        int lead = following == 0 ? 0 : 0xFF80 >> following;
        out.append((char) (lead | (code >> (6 * following))));
        for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
            out.append((char) (0x80 | ((code >> shift) & 0x3F)));
        }
    }
}
