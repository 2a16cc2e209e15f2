package io.logboom.group;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.bytes.Bytes;
import io.logboom.bytes.Scan;
import io.logboom.frame.Cutter;
import io.logboom.parse.FrameParser;
import io.logboom.record.Field;
import io.logboom.record.RecordView;
import io.logboom.record.Value;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;

/** What the groupers of one input share on one thread. */
public final class GroupSpace {
    final Grouping grouping;
    final Rule rule;
    final Cutter cutter;
    /** The size past which an open group is cut: the cutter must see what follows the limit. */
    final int openAtMost;

    final long maxAgeNanos;
    final boolean hasHeaders;
    final Bytes joiner = new Bytes(0);
    final Bytes key = new Bytes();
    /** For the records that leave, as the line that sends them off is still needed. */
    final RecordView record = new RecordView();

    final FrameParser parser;
    final Line arriving = new Line(record);
    final Line doubted = new Line(record);

    private final Charset charset;
    private final boolean transcodes;

    public GroupSpace(Grouping grouping, Cutter cutter, FrameParser.Settings parsing) {
        this.grouping = grouping;
        this.rule = grouping.rule().get();
        this.cutter = cutter;
        this.openAtMost = grouping.maxSize() + cutter.lookahead();
        this.maxAgeNanos = grouping.maxAge().toNanos();
        this.hasHeaders = parsing.syslog();
        this.parser = new FrameParser(parsing, record);
        this.charset = parsing.charset();
        this.transcodes = !charset.equals(UTF_8);
        joiner.append(grouping.joiner().getBytes(charset.canEncode() ? charset : UTF_8));
    }

    /** Points a line at a record whose header took {@code headerBytes} in UTF-8. */
    Line point(Line line, RecordView parsed, int headerBytes, int delimiterBytes) {
        line.pointAt(parsed, transcodes ? asSent(parsed.get(Field.RAW), headerBytes) : headerBytes, delimiterBytes);
        return line;
    }

    private int asSent(Value raw, int headerBytes) {
        int headerEnd = Math.min(raw.start() + headerBytes, raw.end());
        if (Scan.indexOfNonAscii(raw.bytes(), raw.start(), headerEnd) == headerEnd) {
            return headerBytes;
        }
        byte[] decoded = new String(raw.bytes(), raw.start(), raw.length(), charset).getBytes(UTF_8);
        ByteBuffer frame = ByteBuffer.wrap(raw.bytes(), raw.start(), raw.length());
        charset.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .decode(frame, CharBuffer.allocate(new String(decoded, 0, headerBytes, UTF_8).length()), true);
        return frame.position() - raw.start();
    }
}
