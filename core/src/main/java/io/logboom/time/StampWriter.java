package io.logboom.time;

import io.logboom.bytes.Bytes;
import io.logboom.bytes.Words;
import java.util.Arrays;

/** Writes moments as RFC 3339 in UTC. It remembers the last date, so give each field its own. One thread. */
public final class StampWriter {
    private static final long[] TWO_DIGITS = new long[100];

    static {
        Arrays.setAll(TWO_DIGITS, i -> ('0' + i / 10) | ('0' + i % 10) << 8);
    }

    private long dayStartSeconds = Long.MAX_VALUE;
    private long yearAndMonth; // "2024-03-"
    private long dayAndT; // "18T"

    /** {@code 2024-03-18T08:15:42.123000Z} */
    public void append(Bytes out, Moment moment) {
        int secondOfDay = secondOfDay(moment.seconds());
        int micros = moment.nanos() / 1000;
        byte[] target = out.reserve(30);
        int at = out.length();
        Words.putLong(target, at, yearAndMonth);
        Words.putLong(target, at + 8, dayAndT);
        Words.putLong(
                target,
                at + 11,
                TWO_DIGITS[secondOfDay / 3600]
                        | (long) ':' << 16
                        | TWO_DIGITS[secondOfDay / 60 % 60] << 24
                        | (long) ':' << 40
                        | TWO_DIGITS[secondOfDay % 60] << 48);
        Words.putLong(
                target,
                at + 19,
                '.'
                        | TWO_DIGITS[micros / 10_000] << 8
                        | TWO_DIGITS[micros / 100 % 100] << 24
                        | TWO_DIGITS[micros % 100] << 40
                        | (long) 'Z' << 56);
        if (moment.hasNineDigits()) {
            int rest = moment.nanos() % 1000;
            Words.putLong(target, at + 26, TWO_DIGITS[rest / 10] | (long) ('0' + rest % 10) << 16 | (long) 'Z' << 24);
            at += 3;
        }
        out.setLength(at + 27);
    }

    private int secondOfDay(long seconds) {
        if (seconds < dayStartSeconds || seconds - dayStartSeconds >= Days.SECONDS) {
            moveToDay((int) Math.floorDiv(seconds, Days.SECONDS));
        }
        return (int) (seconds - dayStartSeconds);
    }

    private void moveToDay(int epochDay) {
        int year = Days.yearOf(epochDay);
        int month = Days.monthOf(year, epochDay);
        dayStartSeconds = (long) epochDay * Days.SECONDS;
        yearAndMonth = TWO_DIGITS[year / 100]
                | TWO_DIGITS[year % 100] << 16
                | (long) '-' << 32
                | TWO_DIGITS[month] << 40
                | (long) '-' << 56;
        dayAndT = TWO_DIGITS[epochDay - Days.sinceEpoch(year, month, 1) + 1] | 'T' << 16;
    }
}
