package io.logboom.group;

import io.logboom.bytes.Bytes;
import io.logboom.bytes.KeyTable;
import io.logboom.frame.Cutter;
import io.logboom.record.Failure;
import io.logboom.record.Field;
import io.logboom.record.RecordSink;
import io.logboom.record.RecordView;
import io.logboom.record.Sender;
import io.logboom.record.Value;
import io.logboom.time.Moment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The open record of one host, app and procid, reused for its later records.
 *
 * <p>Its one buffer holds the header values that are not in the first frame, that frame, and then the later lines
 * without their headers. All is kept as it was sent, and decoded when the record leaves.
 */
final class Group extends KeyTable.Entry {
    /** A line that waits on a {@link Rule#MAYBE}. */
    @SuppressWarnings("ArrayRecordComponent")
    record Doubt(byte[] frame, int bodyStart, int delimiterBytes, long receivedMicros) {}

    private static final Field[] HEADER = {
        Field.HOST, Field.APP, Field.PROCID, Field.MSGID, Field.FACILITY, Field.SEVERITY, Field.STRUCTURED_DATA
    };
    private static final int ABSENT = -1;
    private static final int[] NO_BORDERS = {};
    /** About what a group's objects take beside their contents. */
    private static final int OVERHEAD_BYTES = 384;

    private static final int DOUBT_OVERHEAD_BYTES = 64;
    private static final int KEEP_AT_MOST_BYTES = 32 * 1024;

    final Link byLastLine = new Link(this);
    final Link byFirstLine = new Link(this);
    long firstFrame;
    long lastNanos;
    int state;
    /** What the grouper knows this group to hold. */
    int accountedBytes;

    @Nullable
    Failure failure;

    private final Bytes bytes = new Bytes();
    /** The start and end of each header value in the buffer. */
    private final int[] places = new int[2 * HEADER.length];

    private final Moment received = new Moment();
    private final Moment timestamp = new Moment();
    private int rawStart;
    private int messageStart;
    private boolean wasCut;
    private int lines;
    /** Empty lines that are written only once text follows them. */
    private int blanks;
    /** Where each joiner starts. */
    private int[] borders = NO_BORDERS;

    private int borderCount;
    private @Nullable List<Doubt> doubts;
    private int doubtBytes;

    Group(Bytes key) {
        super(key.array(), 0, key.length());
    }

    boolean isOpen() {
        return lines > 0;
    }

    int lines() {
        return lines;
    }

    int heldBytes() {
        return OVERHEAD_BYTES + key().length + bytes.capacity() + Integer.BYTES * borders.length + doubtBytes;
    }

    void open(Line line, boolean withHeader) {
        bytes.clear();
        if (bytes.capacity() > KEEP_AT_MOST_BYTES) {
            bytes.trim();
            borders = NO_BORDERS;
        }
        received.set(line.record.received());
        timestamp.set(line.record.timestamp());
        int inFrame = withHeader ? keepHeader(line) : 0;
        rawStart = bytes.length();
        for (int rest = inFrame; rest != 0; rest &= rest - 1) {
            int field = Integer.numberOfTrailingZeros(rest);
            places[2 * field] += rawStart;
            places[2 * field + 1] += rawStart;
        }
        messageStart = rawStart + line.bodyStart - line.frameStart;
        bytes.append(line.frame, line.frameStart, line.frameEnd);
        failure = null;
        wasCut = false;
        lines = 1;
        blanks = 0;
        borderCount = 0;
    }

    /** Returns a bit for each value that lies in the frame, whose places are counted from the frame's start. */
    @SuppressWarnings("ReferenceEquality")
    private int keepHeader(Line line) {
        int inFrame = 0;
        for (int i = 0; i < HEADER.length; i++) {
            Value value = line.record.standard(HEADER[i].slot());
            if (!value.isPresent()) {
                places[2 * i] = ABSENT;
            } else if (value.bytes() == line.frame) {
                inFrame |= 1 << i;
                places[2 * i] = value.start() - line.frameStart;
                places[2 * i + 1] = value.end() - line.frameStart;
            } else {
                places[2 * i] = bytes.length();
                bytes.append(value.bytes(), value.start(), value.end());
                places[2 * i + 1] = bytes.length();
            }
        }
        return inFrame;
    }

    void join(byte[] frame, int start, int end, Bytes joiner) {
        lines++;
        if (start == end) {
            blanks++;
            return;
        }
        for (int i = 0; i <= blanks; i++) {
            if (borderCount == borders.length) {
                borders = Arrays.copyOf(borders, 2 * borderCount + 8);
            }
            borders[borderCount++] = bytes.length();
            bytes.append(joiner);
        }
        blanks = 0;
        bytes.append(frame, start, end);
    }

    /** Adds a later piece of its last line. */
    void extend(Line piece) {
        bytes.append(piece.frame, piece.frameStart, piece.frameEnd);
    }

    int doubtCount() {
        return doubts == null ? 0 : doubts.size();
    }

    void doubt(Line line, int bodyStart) {
        if (doubts == null) {
            doubts = new ArrayList<>();
        }
        byte[] frame = Arrays.copyOfRange(line.frame, line.frameStart, line.frameEnd);
        doubts.add(new Doubt(
                frame,
                bodyStart - line.frameStart,
                line.delimiterBytes,
                line.record.received().micros()));
        doubtBytes += frame.length + DOUBT_OVERHEAD_BYTES;
    }

    List<Doubt> takeDoubts() {
        List<Doubt> taken = doubts == null ? List.of() : doubts;
        doubts = null;
        doubtBytes = 0;
        return taken;
    }

    /** Sends the record, or what is left of it. */
    void send(GroupSpace space, Sender sender, RecordSink sink) {
        if (lines > 0) {
            sendFull(space.grouping.maxSize(), space, sender, sink);
            if (!wasCut || bytes.length() > messageStart) {
                sendPart(messageStart, bytes.length(), space, sender, sink);
            }
            lines = 0;
        }
    }

    /** Sends pieces until the message has at most {@code keepAtMost} bytes. */
    void sendFull(int keepAtMost, GroupSpace space, Sender sender, RecordSink sink) {
        if (bytes.length() - messageStart > keepAtMost) {
            cut(keepAtMost, space, sender, sink);
        }
    }

    private void cut(int keepAtMost, GroupSpace space, Sender sender, RecordSink sink) {
        byte[] array = bytes.array();
        Cutter cutter = space.cutter;
        int end = bytes.length();
        int start = messageStart;
        int passed = 0;
        failure = Failure.TOO_LONG;
        while (end - start > keepAtMost) {
            int limit = start + space.grouping.maxSize();
            while (passed < borderCount && borders[passed] <= limit) {
                passed++;
            }
            boolean atBorder = passed > 0 && borders[passed - 1] > start;
            int wanted = atBorder ? borders[passed - 1] : limit;
            int cut = cutter.place(array, start, wanted, end);
            cut = cut > start ? cut : wanted;
            sendPart(start, cut, space, sender, sink);
            wasCut = true;
            // A joiner that opens a mask's match must stay with it.
            int next = cut + space.joiner.length();
            start = atBorder && cut == wanted && cutter.place(array, start, next, end) == next ? next : cut;
        }
        dropBefore(start);
    }

    private void dropBefore(int start) {
        int dropped = start - messageStart;
        System.arraycopy(bytes.array(), start, bytes.array(), messageStart, bytes.length() - start);
        bytes.setLength(bytes.length() - dropped);
        int kept = 0;
        for (int i = 0; i < borderCount; i++) {
            if (borders[i] > start) {
                borders[kept++] = borders[i] - dropped;
            }
        }
        borderCount = kept;
    }

    private void sendPart(int start, int end, GroupSpace space, Sender sender, RecordSink sink) {
        byte[] array = bytes.array();
        RecordView record = space.record;
        record.begin(sender, received);
        record.timestamp().set(timestamp);
        for (int i = 0; space.hasHeaders && i < HEADER.length; i++) {
            if (places[2 * i] != ABSENT) {
                Value.Kind kind = i == HEADER.length - 1 ? Value.Kind.STRUCTURED_DATA : Value.Kind.TEXT;
                record.standard(HEADER[i].slot()).set(kind, array, places[2 * i], places[2 * i + 1]);
            }
        }
        space.parser.parseTail(array, start, end);
        if (!wasCut) {
            record.edit(Field.RAW).setText(array, rawStart, end);
        }
        if (failure != null) {
            record.fail(failure);
        }
        sink.accept(record);
    }
}
