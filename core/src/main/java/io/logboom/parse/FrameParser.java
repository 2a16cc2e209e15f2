package io.logboom.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.bytes.Bytes;
import io.logboom.bytes.Scan;
import io.logboom.bytes.Utf8;
import io.logboom.record.Field;
import io.logboom.record.RecordView;
import io.logboom.record.Value;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Makes a record of a frame. Reused by one thread for all streams of one input. */
public final class FrameParser {
    /**
     * An input's settings for this stage.
     *
     * @param syslog whether frames have a header
     * @param unescape whether {@code #011} and {@code #012} stand for tab and line feed
     */
    public record Settings(boolean syslog, Charset charset, boolean unescape) {}

    private final RecordView record;
    private final @Nullable SyslogParser syslog;
    private final @Nullable Transcoder transcoder;
    private final boolean unescape;

    public FrameParser(Settings settings, RecordView record) {
        this.record = record;
        this.syslog = settings.syslog() ? new SyslogParser(record) : null;
        this.transcoder = settings.charset().equals(UTF_8) ? null : new Transcoder(settings.charset());
        this.unescape = settings.unescape();
    }

    /** Fills a record just begun. Returns how many bytes of its text, in UTF-8, come before the message. */
    public int parse(byte[] frame, int start, int end) {
        Value text = decode(frame, start, end);
        byte[] bytes = text.bytes();
        int at = Utf8.skipByteOrderMark(bytes, text.start(), text.end());
        if (syslog != null) {
            at = Utf8.skipByteOrderMark(bytes, syslog.parse(bytes, at, text.end()), text.end());
        }
        int headerBytes = at - text.start();
        text.setText(bytes, at, text.end());
        unescape(text);
        return headerBytes;
    }

    /** Fills a record just begun from a piece that continues a frame, and so is all message. */
    public void parseTail(byte[] piece, int start, int end) {
        unescape(decode(piece, start, end));
    }

    private Value decode(byte[] frame, int start, int end) {
        record.edit(Field.RAW).setText(frame, start, end);
        Value message = record.edit(Field.MESSAGE);
        if (transcoder == null || Scan.indexOfNonAscii(frame, start, end) == end) {
            message.setText(frame, start, end);
        } else {
            Bytes scratch = record.scratch();
            int from = scratch.length();
            if (!transcoder.append(scratch, frame, start, end)) {
                record.markUndecodable();
            }
            message.setText(scratch.array(), from, scratch.length());
        }
        return message;
    }

    private void unescape(Value message) {
        if (!unescape) {
            return;
        }
        byte[] bytes = message.bytes();
        int end = message.end();
        Bytes scratch = record.scratch();
        int from = scratch.length();
        int copied = message.start();
        for (int at = Scan.indexOf(bytes, copied, end, '#'); at < end; at = Scan.indexOf(bytes, at + 1, end, '#')) {
            boolean tab = Scan.startsWith(bytes, at, end, "#011");
            if (tab || Scan.startsWith(bytes, at, end, "#012")) {
                scratch.append(bytes, copied, at);
                scratch.append(tab ? '\t' : '\n');
                copied = at + 4;
            }
        }
        if (copied > message.start()) {
            scratch.append(bytes, copied, end);
            message.setText(scratch.array(), from, scratch.length());
        }
    }
}
