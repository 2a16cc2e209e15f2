package io.logboom.encode;

import io.logboom.bytes.Bytes;
import io.logboom.bytes.Scan;
import io.logboom.record.RecordView;

/** Ends each record with one line feed. A record that brings its own keeps that one. */
public final class LineEncoder implements Encoder {
    private static final Bytes ESCAPED_LINE_FEED = Bytes.of("#012");

    private final Encoder content;
    private final boolean escapesInner;
    private final Bytes rest = new Bytes();

    /** With {@code escapesInner}, the other line feeds are written {@code #012}. */
    public LineEncoder(Encoder content, boolean escapesInner) {
        this.content = content;
        this.escapesInner = escapesInner;
    }

    @Override
    public void append(Bytes out, RecordView record) {
        int start = out.length();
        content.append(out, record);
        if (out.length() > start && out.array()[out.length() - 1] == '\n') {
            out.setLength(out.length() - 1);
        }
        if (escapesInner) {
            int first = Scan.indexOf(out.array(), start, out.length(), '\n');
            if (first < out.length()) {
                escapeFrom(out, first);
            }
        }
        out.append('\n');
    }

    private void escapeFrom(Bytes out, int first) {
        rest.clear();
        rest.append(out.array(), first, out.length());
        out.setLength(first);
        for (int feed = 0; feed < rest.length(); ) {
            int next = Scan.indexOf(rest.array(), feed + 1, rest.length(), '\n');
            out.append(ESCAPED_LINE_FEED);
            out.append(rest.array(), feed + 1, next);
            feed = next;
        }
    }
}
