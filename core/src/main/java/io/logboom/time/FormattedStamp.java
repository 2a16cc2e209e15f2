package io.logboom.time;

import io.logboom.bytes.Scan;
import io.logboom.time.TimeFormat.Step;

/** Reads a stamp by the steps of a {@link TimeFormat}. Reused by one thread. */
final class FormattedStamp {
    private static final int NONE = StampReader.NONE;
    /** Ten digits of seconds reach the year 2286; further digits are a fraction. */
    private static final int EPOCH_DIGITS = 10;

    private final StampCursor in;
    private final StampParts parts;
    private int hour;
    private int minute;
    private int second;
    private int dayOfYear;
    private int halfOfDay;
    private long epochSeconds;

    FormattedStamp(StampCursor in) {
        this.in = in;
        this.parts = in.parts;
    }

    boolean read(TimeFormat format) {
        hour = minute = second = 0;
        epochSeconds = dayOfYear = halfOfDay = NONE;
        parts.month = parts.day = 1;
        for (Step step : format.steps) {
            if (!read(step)) {
                return false;
            }
        }
        if (epochSeconds != NONE) {
            parts.setEpochSeconds(epochSeconds);
            int fractionEnd = Scan.skipDigits(in.bytes, in.at, in.end);
            if (fractionEnd > in.at) {
                in.takeFraction(in.at, fractionEnd);
            }
            return true;
        }
        if (!format.hasDate) {
            parts.year = StampParts.NO_DATE;
        }
        return (dayOfYear == NONE || takeDayOfYear())
                && parts.setTime(halfOfDay == NONE ? hour : hour % 12 + halfOfDay, minute, second);
    }

    private boolean read(Step step) {
        return switch (step.part()) {
            case LITERAL -> in.skip(step.value());
            case SPACE -> {
                while (in.peek(0) == ' ' || in.peek(0) == '\t') {
                    in.at++;
                }
                yield true;
            }
            case YEAR -> (parts.year = in.fourDigits()) >= 0;
            case SHORT_YEAR -> {
                int year = in.oneOrTwoDigits();
                parts.year = year + (year < 69 ? 2000 : 1900);
                yield year >= 0;
            }
            case MONTH -> (parts.month = padded()) > 0;
            case MONTH_NAME -> (parts.month = name(StampCursor.MONTH_CODES)) > 0;
            case DAY -> (parts.day = padded()) > 0;
            case DAY_OF_YEAR -> (dayOfYear = (int) digits(3)) > 0;
            case WEEKDAY -> name(StampCursor.WEEKDAY_CODES) > 0;
            case HOUR -> (hour = padded()) >= 0;
            case CLOCK_HOUR -> (hour = padded()) > 0 && hour <= 12;
            case HALF_OF_DAY -> {
                halfOfDay = skipLetter('p') ? 12 : 0;
                yield (halfOfDay == 12 || skipLetter('a')) && skipLetter('m');
            }
            case MINUTE -> (minute = in.oneOrTwoDigits()) >= 0;
            case SECOND -> (second = in.oneOrTwoDigits()) >= 0;
            case FRACTION -> {
                int first = in.at;
                boolean found = digits(step.value()) >= 0;
                in.takeFraction(first, in.at);
                yield found;
            }
            case EPOCH -> (epochSeconds = digits(EPOCH_DIGITS)) >= 0;
            case ZONE -> in.skip('Z') || in.offset(false) || zoneName();
        };
    }

    private boolean takeDayOfYear() {
        int year = parts.year;
        if (year > 0) {
            parts.setEpochDay(Days.sinceEpoch(year, 1, 1) + dayOfYear - 1);
        }
        return year > 0 && parts.year == year;
    }

    /** A name that is unknown, or stands for several zones, leaves the choice to the input's setting. */
    private boolean zoneName() {
        int start = in.at;
        skipLetters();
        int named = ZoneNames.offsetSeconds(in.bytes, start, in.at);
        if (named != ZoneNames.NOT_A_ZONE && !(named == 0 && in.offset(false))) {
            parts.offsetSeconds = named;
        }
        return in.at > start;
    }

    private int padded() {
        in.skip(' ');
        return in.oneOrTwoDigits();
    }

    private long digits(int most) {
        int start = in.at;
        in.at = Scan.skipDigits(in.bytes, start, Math.min(in.end, start + most));
        return in.at == start ? NONE : Scan.decimal(in.bytes, start, in.at);
    }

    /** A name in three letters or in full. */
    private int name(int[] codes) {
        int place = in.name(codes);
        skipLetters();
        return place;
    }

    private void skipLetters() {
        while ((in.peek(0) | 0x20) >= 'a' && (in.peek(0) | 0x20) <= 'z') {
            in.at++;
        }
    }

    private boolean skipLetter(char lowerCase) {
        return in.skip(lowerCase) || in.skip(Character.toUpperCase(lowerCase));
    }
}
