package io.logboom.time;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.logboom.bytes.KeyTable;

/** The zone abbreviations that devices write. */
final class ZoneNames {
    static final int NOT_A_ZONE = Integer.MIN_VALUE;
    /** A zone, but one of several, or none was given: the input's {@code timezone} decides. */
    static final int LOCAL = Integer.MAX_VALUE;

    private static final class Name extends KeyTable.Entry {
        final int offsetSeconds;

        Name(byte[] name, int offsetSeconds) {
            super(name, 0, name.length);
            this.offsetSeconds = offsetSeconds;
        }
    }

    private static final KeyTable<Name> NAMES = new KeyTable<>();

    static {
        add(-10, "HST");
        add(-9, "AKST");
        add(-8, "PST AKDT");
        add(-7, "MST PDT");
        add(-6, "MDT");
        add(-5, "EST CDT");
        add(-4, "EDT");
        add(-3, "BRT ADT");
        add(0, "UTC GMT WET");
        add(1, "CET MET MEZ WEST WAT");
        add(2, "CEST CEDT MEST MESZ EET SAST");
        add(3, "EEST MSK EAT IDT");
        add(5, "PKT");
        add(7, "ICT WIB");
        add(8, "HKT SGT AWST MYT PHT");
        add(9, "JST KST");
        add(9.5, "ACST");
        add(10, "AEST");
        add(10.5, "ACDT");
        add(11, "AEDT");
        add(12, "NZST");
        add(13, "NZDT");
        addSeconds(LOCAL, "CST IST BST AST GST");
    }

    private ZoneNames() {}

    private static void add(double hours, String names) {
        addSeconds((int) (hours * 3600), names);
    }

    private static void addSeconds(int offsetSeconds, String names) {
        for (String name : names.split(" ", -1)) {
            NAMES.add(new Name(name.getBytes(US_ASCII), offsetSeconds));
        }
    }

    static int offsetSeconds(byte[] bytes, int start, int end) {
        Name name = NAMES.find(bytes, start, end);
        return name == null ? NOT_A_ZONE : name.offsetSeconds;
    }
}
