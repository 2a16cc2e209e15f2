package io.logboom.record;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The name of a record's field, resolved to a slot when the config is loaded. There is one instance per name. */
public final class Field {
    // Names come from configs alone, never from senders, so this stays small.
    private static final Map<String, Field> BY_NAME = new HashMap<>();

    public static final Field SOURCE = named("source");
    public static final Field PEER = named("peer");
    public static final Field HOST = named("host");
    public static final Field APP = named("app");
    public static final Field PROCID = named("procid");
    public static final Field MSGID = named("msgid");
    public static final Field FACILITY = named("facility");
    public static final Field SEVERITY = named("severity");
    public static final Field STRUCTURED_DATA = named("structured_data");
    public static final Field MESSAGE = named("message");
    /** The fields that JSON holds first, in this order, which is that of their slots. */
    public static final List<Field> STANDARD =
            List.of(SOURCE, PEER, HOST, APP, PROCID, MSGID, FACILITY, SEVERITY, STRUCTURED_DATA, MESSAGE);

    public static final Field FAILURE = named("failure");
    public static final Field RAW = named("raw");
    public static final Field TIMESTAMP = named("timestamp");
    public static final Field RECEIVED = named("received");
    /** The slots from this one on are fields that steps add. */
    static final int BUILT_IN_COUNT = BY_NAME.size();

    private final String name;
    private final int slot;

    private Field(String name, int slot) {
        this.name = name;
        this.slot = slot;
    }

    public static synchronized Field named(String name) {
        return BY_NAME.computeIfAbsent(name, _ -> new Field(name, BY_NAME.size()));
    }

    public String name() {
        return name;
    }

    public int slot() {
        return slot;
    }

    public boolean isBuiltIn() {
        return slot < BUILT_IN_COUNT;
    }

    @Override
    public String toString() {
        return name;
    }
}
