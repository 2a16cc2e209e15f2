package io.logboom.mask;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.bytes.Bytes;
import io.logboom.bytes.Scan;
import io.logboom.parse.Transcoder;
import io.logboom.record.Field;
import io.logboom.record.RecordView;
import io.logboom.record.Value;
import io.logboom.step.Needle;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds a record's {@code raw} as its header and then its masked message, in the sender's charset. Masking the frame
 * by itself would miss matches that need the message's own start, charset, escapes or joined lines. Reused by one thread.
 */
final class RawFrame {
    private static final int NOT_FOUND = -1;

    private final Charset charset;
    private final @Nullable Transcoder transcoder;
    private final Bytes decoded = new Bytes();
    private final Bytes rebuilt = new Bytes();
    /** The frame in UTF-8. */
    private final Value text = new Value();

    private int headerEnd;
    private boolean escapesTabs;
    private boolean escapesLineFeeds;

    RawFrame(Charset charset) {
        this.charset = charset;
        this.transcoder = charset.equals(UTF_8) ? null : new Transcoder(charset);
    }

    /** Finds the header. Returns false if the frame holds more than that and the message, as a group's may. */
    @SuppressWarnings("ReferenceEquality")
    boolean locate(Value raw, Value message) {
        text.set(raw);
        escapesTabs = false;
        escapesLineFeeds = false;
        if (raw.bytes() == message.bytes() && raw.start() <= message.start() && raw.end() == message.end()) {
            headerEnd = message.start();
            return true;
        }
        if (transcoder != null) {
            decoded.clear();
            transcoder.append(decoded, raw.bytes(), raw.start(), raw.end());
            text.setText(decoded);
        }
        headerEnd = startOfSuffix(text.end(), message, message.end());
        if (headerEnd != NOT_FOUND) {
            return true;
        }
        int firstLine = startOfSuffix(endOfFirstLine(text), message, endOfFirstLine(message));
        headerEnd = Math.max(firstLine, text.start());
        return false;
    }

    private static int endOfFirstLine(Value value) {
        return Scan.indexOf(value.bytes(), value.start(), value.end(), '\n');
    }

    /** Where the frame's text up to {@code end} begins to spell the message up to {@code messageEnd}. */
    private int startOfSuffix(int end, Value message, int messageEnd) {
        byte[] frame = text.bytes();
        int at = end;
        for (int i = messageEnd - 1; i >= message.start(); i--) {
            byte wanted = message.bytes()[i];
            if (at > text.start() && frame[at - 1] == wanted) {
                at--;
            } else if (at - RelayEscapes.LENGTH >= text.start()
                    && wanted == RelayEscapes.at(frame, at - RelayEscapes.LENGTH, at)
                    && wanted != 0) {
                escapesTabs |= wanted == '\t';
                escapesLineFeeds |= wanted == '\n';
                at -= RelayEscapes.LENGTH;
            } else {
                return NOT_FOUND;
            }
        }
        return at;
    }

    /** Follows {@link #locate}. {@code sentData} is absent unless the structured data was masked. */
    void rebuild(RecordView record, Value sentData) {
        rebuilt.clear();
        appendHeader(sentData, record.get(Field.STRUCTURED_DATA));
        appendMessage(record.get(Field.MESSAGE));
        if (transcoder != null && charset.canEncode()) {
            byte[] encoded = rebuilt.toString().getBytes(charset);
            rebuilt.clear();
            rebuilt.append(encoded);
        }
        record.edit(Field.RAW).setText(rebuilt);
    }

    private void appendHeader(Value sentData, Value maskedData) {
        byte[] frame = text.bytes();
        if (!sentData.isPresent()) {
            rebuilt.append(frame, text.start(), headerEnd);
            return;
        }
        int data = Needle.indexOf(frame, text.start(), headerEnd, sentData.bytes(), sentData.start(), sentData.end());
        if (data < headerEnd) { // A later piece has no header of its own.
            rebuilt.append(frame, text.start(), data);
            rebuilt.append(maskedData.bytes(), maskedData.start(), maskedData.end());
            rebuilt.append(frame, data + sentData.length(), headerEnd);
        }
    }

    private void appendMessage(Value message) {
        byte[] bytes = message.bytes();
        int copied = message.start();
        for (int at = copied; (escapesTabs || escapesLineFeeds) && at < message.end(); at++) {
            if (bytes[at] == '\t' ? escapesTabs : bytes[at] == '\n' && escapesLineFeeds) {
                rebuilt.append(bytes, copied, at);
                rebuilt.append(bytes[at] == '\t' ? RelayEscapes.TAB : RelayEscapes.LINE_FEED);
                copied = at + 1;
            }
        }
        rebuilt.append(bytes, copied, message.end());
    }
}
