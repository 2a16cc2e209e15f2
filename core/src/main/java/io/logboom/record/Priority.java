package io.logboom.record;

import io.logboom.bytes.Bytes;
import io.logboom.bytes.Scan;
import java.util.List;

/** Syslog's {@code <PRI>}: a facility and a severity in one number. */
public final class Priority {
    public static final List<String> FACILITIES =
            List.of(("kern user mail daemon auth syslog lpr news uucp cron authpriv ftp ntp audit alert clock"
                            + " local0 local1 local2 local3 local4 local5 local6 local7")
                    .split(" "));
    public static final List<String> SEVERITIES = List.of("emerg alert crit err warning notice info debug".split(" "));

    public static final int NONE = -1;
    /** The bytes so far could still become a priority. */
    public static final int CUT_SHORT = -2;

    private static final int HIGHEST = 191;
    private static final Bytes[] FACILITY_NAMES =
            FACILITIES.stream().map(Bytes::of).toArray(Bytes[]::new);
    private static final Bytes[] SEVERITY_NAMES =
            SEVERITIES.stream().map(Bytes::of).toArray(Bytes[]::new);

    private Priority() {}

    /** Where the priority at {@code start} ends, or one of the two negative answers. */
    public static int skip(byte[] bytes, int start, int end) {
        if (start < end && bytes[start] != '<') {
            return NONE;
        }
        int close = Scan.skipDigits(bytes, start + 1, Math.min(end, start + 4));
        if (close >= end) {
            return CUT_SHORT;
        }
        boolean valid = close > start + 1 && bytes[close] == '>' && Scan.decimal(bytes, start + 1, close) <= HIGHEST;
        return valid ? close + 1 : NONE;
    }

    /** Sets facility and severity, and returns where the priority ends; {@code start} if there is none. */
    public static int read(byte[] bytes, int start, int end, RecordView into) {
        int after = skip(bytes, start, end);
        if (after < 0) {
            return start;
        }
        int value = (int) Scan.decimal(bytes, start + 1, after - 1);
        into.edit(Field.FACILITY).setText(FACILITY_NAMES[value >> 3]);
        into.edit(Field.SEVERITY).setText(SEVERITY_NAMES[value & 7]);
        return after;
    }
}
