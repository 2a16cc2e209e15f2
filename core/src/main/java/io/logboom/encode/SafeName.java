package io.logboom.encode;

import io.logboom.bytes.Bytes;
import io.logboom.bytes.Hash;
import io.logboom.bytes.Scan;
import io.logboom.record.Field;
import io.logboom.record.RecordView;
import io.logboom.record.Value;
import java.util.HexFormat;

/**
 * Writes a field into a path or topic. A short value of plain characters stays as it is. Any other becomes its plain
 * characters, cut to length, and a hash of the whole: so it cannot leave its folder, and different values differ.
 */
public final class SafeName implements Encoder {
    public static final String OVERFLOW = "_overflow";
    /** The least room in which a value can be written. */
    public static final int MIN_LENGTH = 20;

    /** The characters that a kind of name may hold besides letters and digits. */
    public enum Alphabet {
        FILE("._-:@+"),
        TOPIC("._-");

        @SuppressWarnings("ImmutableEnumChecker") // Filled once, here.
        private final boolean[] plain = new boolean[256];

        Alphabet(String punctuation) {
            for (char c = 0; c < 128; c++) {
                plain[c] = Character.isLetterOrDigit(c) || punctuation.indexOf(c) >= 0;
            }
        }

        public boolean allows(int character) {
            return character < plain.length && plain[character];
        }
    }

    private static final int HASH_DIGITS = 16;
    private static final HexFormat HEX = HexFormat.of();

    private final Field field;
    private final boolean[] plain;
    private final int maxLength;

    public SafeName(Field field, Alphabet alphabet, int maxLength) {
        this.field = field;
        this.plain = alphabet.plain;
        this.maxLength = maxLength;
    }

    @Override
    public void append(Bytes out, RecordView record) {
        Value value = record.get(field);
        if (!value.isPresent()) {
            out.append('-');
        } else if (staysAsItIs(value.bytes(), value.start(), value.end())) {
            out.append(value.bytes(), value.start(), value.end());
        } else {
            appendWithHash(out, value.bytes(), value.start(), value.end());
        }
    }

    private boolean staysAsItIs(byte[] bytes, int start, int end) {
        if (start == end || end - start > maxLength || !mayLead(bytes[start])) {
            return false;
        }
        boolean allPlain = true;
        for (int at = start; at < end; at++) {
            allPlain &= plain[bytes[at] & 0xFF];
        }
        return allPlain && !looksLikeOurs(bytes, start, end);
    }

    /** A leading dot hides a file or climbs a folder; a leading dash reads as an option, or as a missing field. */
    private static boolean mayLead(byte first) {
        return first != '.' && first != '-';
    }

    private static boolean looksLikeOurs(byte[] bytes, int start, int end) {
        if (end - start > HASH_DIGITS && holdsRotationStamp(bytes, start, end)) {
            return true;
        }
        if (end - start <= HASH_DIGITS || bytes[end - HASH_DIGITS - 1] != '-') {
            return end - start == OVERFLOW.length() && Scan.startsWith(bytes, start, end, OVERFLOW);
        }
        for (int at = end - HASH_DIGITS; at < end; at++) {
            if (!HexFormat.isHexDigit(bytes[at])) {
                return false;
            }
        }
        return true;
    }

    /** Eight digits, a T and six more would let a sender write into a rotated file. */
    private static boolean holdsRotationStamp(byte[] bytes, int start, int end) {
        for (int at = Scan.indexOf(bytes, start + 8, end, 'T'); at < end; at = Scan.indexOf(bytes, at + 1, end, 'T')) {
            if (Scan.skipDigits(bytes, at - 8, at) == at && Scan.skipDigits(bytes, at + 1, end) == at + 7) {
                return true;
            }
        }
        return false;
    }

    private void appendWithHash(Bytes out, byte[] bytes, int start, int end) {
        int shown = Math.min(end - start, maxLength - HASH_DIGITS - 1);
        if (shown == 0) {
            out.append('_');
        }
        for (int i = 0; i < shown; i++) {
            byte next = bytes[start + i];
            boolean kept = plain[next & 0xFF] && next != '.' && (i > 0 || mayLead(next));
            out.append(kept ? (char) next : '_');
        }
        out.append('-');
        long hash = Hash.of(0, bytes, start, end);
        for (int shift = 60; shift >= 0; shift -= 4) {
            out.append(HEX.toLowHexDigit((int) (hash >>> shift)));
        }
    }
}
