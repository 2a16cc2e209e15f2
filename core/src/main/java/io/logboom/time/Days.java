package io.logboom.time;

import java.time.Year;

/** Calendar arithmetic that makes no objects. */
final class Days {
    static final int SECONDS = 86_400;

    private Days() {}

    static int inMonth(int year, int month) {
        if (month == 2) {
            return Year.isLeap(year) ? 29 : 28;
        }
        return 30 + ((month + (month >> 3)) & 1);
    }

    /** Days since 1970, for a year from 1 on. Counting years from March puts the leap day last. */
    static int sinceEpoch(int year, int month, int day) {
        int marchYear = month <= 2 ? year - 1 : year;
        int marchMonth = month <= 2 ? month + 9 : month - 3;
        int leapDays = marchYear / 4 - marchYear / 100 + marchYear / 400;
        return marchYear * 365 + leapDays + (153 * marchMonth + 2) / 5 + day - 719_469;
    }

    /** The year in which a day since 1970 lies. */
    static int yearOf(int epochDay) {
        int estimate = 1970 + (int) Math.floor(epochDay / 365.2425);
        if (sinceEpoch(estimate, 1, 1) > epochDay) {
            return estimate - 1;
        }
        return sinceEpoch(estimate + 1, 1, 1) <= epochDay ? estimate + 1 : estimate;
    }

    /** The month in which a day since 1970 lies, given its year. */
    static int monthOf(int year, int epochDay) {
        int month = 12;
        while (sinceEpoch(year, month, 1) > epochDay) {
            month--;
        }
        return month;
    }
}
