package io.logboom.time;

/** The parts of a time stamp as they were written, and the instant that they mean. Reused by one thread. */
final class StampParts {
    static final int NO_YEAR = -1;
    /** In place of the year, for a time alone. */
    static final int NO_DATE = -2;

    private static final long FUTURE_SECONDS = 31L * Days.SECONDS;

    int year;
    int month;
    int day;
    int secondOfDay;
    int nanos;
    boolean nineDigits;
    int offsetSeconds;

    // Nearly every stamp has the date of the one before, so the calendar's last answers are kept.
    private int knownDate = -1;
    private int knownEpochDay;
    private int knownLatestDay = -1;
    private int latestYear;
    private int latestMonth;

    void clear() {
        year = NO_YEAR;
        nanos = 0;
        nineDigits = false;
        offsetSeconds = ZoneNames.LOCAL;
    }

    /** Returns false for a time that does not exist. A leap second is read as the second before it. */
    boolean setTime(int hour, int minute, int second) {
        secondOfDay = hour * 3600 + minute * 60 + Math.min(second, 59);
        return (hour | minute | second) >= 0 && hour < 24 && minute < 60 && second <= 60;
    }

    void setEpochDay(int epochDay) {
        year = Days.yearOf(epochDay);
        month = Days.monthOf(year, epochDay);
        day = epochDay - Days.sinceEpoch(year, month, 1) + 1;
    }

    void setEpochSeconds(long seconds) {
        setEpochDay((int) (seconds / Days.SECONDS));
        secondOfDay = (int) (seconds % Days.SECONDS);
        offsetSeconds = 0;
    }

    /** Returns false, and leaves {@code into} alone, for a date that does not exist. */
    boolean resolve(Zone zone, long receivedSeconds, Moment into) {
        if (year == NO_DATE) {
            takeNearestDay(zone, receivedSeconds);
        }
        int leapUnlessKnown = year == NO_YEAR ? 2000 : year;
        if (year == 0 || month < 1 || month > 12 || day < 1 || day > Days.inMonth(leapUnlessKnown, month)) {
            return false;
        }
        long seconds = year == NO_YEAR ? inLatestYear(zone, receivedSeconds + FUTURE_SECONDS) : inYear(year, zone);
        if (!Moment.isInRange(seconds)) {
            return false;
        }
        into.set(seconds, nanos, nineDigits);
        return true;
    }

    private void takeNearestDay(Zone zone, long receivedSeconds) {
        int today = (int) (receivedSeconds / Days.SECONDS);
        setEpochDay(today);
        setEpochDay(today + (int) Math.floorDiv(receivedSeconds - inYear(year, zone) + Days.SECONDS / 2, Days.SECONDS));
    }

    private long inLatestYear(Zone zone, long latestSeconds) {
        // The two extra days let in a zone where the next year has begun.
        int latestDay = (int) (latestSeconds / Days.SECONDS) + 2;
        if (latestDay != knownLatestDay) {
            knownLatestDay = latestDay;
            latestYear = Days.yearOf(latestDay);
            latestMonth = Days.monthOf(latestYear, latestDay);
        }
        for (int candidate = month > latestMonth ? latestYear - 1 : latestYear; ; candidate--) {
            if (day <= Days.inMonth(candidate, month) && epochDay(candidate) <= latestDay) {
                long seconds = inYear(candidate, zone);
                if (seconds <= latestSeconds) {
                    return seconds;
                }
            }
        }
    }

    private int epochDay(int inYear) {
        int date = inYear << 9 | month << 5 | day;
        if (date != knownDate) {
            knownDate = date;
            knownEpochDay = Days.sinceEpoch(inYear, month, day);
        }
        return knownEpochDay;
    }

    private long inYear(int chosen, Zone zone) {
        long local = (long) epochDay(chosen) * Days.SECONDS + secondOfDay;
        return offsetSeconds == ZoneNames.LOCAL ? zone.toEpochSeconds(local) : local - offsetSeconds;
    }
}
