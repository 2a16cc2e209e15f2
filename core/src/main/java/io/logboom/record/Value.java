package io.logboom.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.bytes.Bytes;

/** One field of a record: a view of bytes that someone else owns, valid as long as the record is. */
public final class Value {
    public enum Kind {
        ABSENT,
        /** A string. Its bytes are meant as UTF-8, but may be anything. */
        TEXT,
        /** Valid JSON other than a string, on one line, written out as it is. */
        JSON,
        /** RFC 5424's bracketed elements, which {@link StructuredData} has accepted. */
        STRUCTURED_DATA
    }

    private Kind kind = Kind.ABSENT;
    private byte[] bytes = {};
    private int start;
    private int end;

    public void set(Kind kind, byte[] bytes, int start, int end) {
        this.kind = kind;
        this.bytes = bytes;
        this.start = start;
        this.end = end;
    }

    public void setText(byte[] bytes, int start, int end) {
        set(Kind.TEXT, bytes, start, end);
    }

    public void setText(Bytes text) {
        setText(text.array(), 0, text.length());
    }

    public void set(Value other) {
        set(other.kind, other.bytes, other.start, other.end);
    }

    public void clear() {
        kind = Kind.ABSENT;
    }

    public Kind kind() {
        return kind;
    }

    public boolean isPresent() {
        return kind != Kind.ABSENT;
    }

    /** Like {@link #start} and {@link #end}, meaningless for an absent value. */
    public byte[] bytes() {
        return bytes;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    public int length() {
        return end - start;
    }

    /** Allocates: not for the path of every record. */
    @Override
    public String toString() {
        return isPresent() ? new String(bytes, start, end - start, UTF_8) : "-";
    }
}
