package io.logboom.group;

import static io.logboom.group.Rule.ENDS;
import static io.logboom.group.Rule.JOINS;
import static io.logboom.group.Rule.MAYBE;
import static io.logboom.group.Rule.STATE;

import io.logboom.group.Grouping.Streams;
import io.logboom.record.Failure;
import io.logboom.record.RecordSink;
import io.logboom.record.RecordView;
import io.logboom.record.Sender;
import io.logboom.time.Moment;
import org.jspecify.annotations.Nullable;

/**
 * Joins the lines of one connection into records.
 *
 * <p>Invariant: every line that is not empty is in an open group or was sent, once, and in order within its stream.
 *
 * <p>Threads: confined to the connection's, timeouts included.
 */
public final class Grouper {
    private static final int MAX_DOUBTS = 32;
    private static final int MAX_DOUBT_BYTES = 4096;

    private final GroupSpace space;
    private final Rule rule;
    private final Streams streams;
    private final int maxLines;
    private final Sender sender;
    private final RecordSink sink;
    private final Groups groups = new Groups();
    private long frames;
    /** Whether the frame that is arriving ends its group. */
    private boolean ending;

    public Grouper(GroupSpace space, Sender sender, RecordSink sink) {
        this.space = space;
        this.rule = space.rule;
        this.streams = space.grouping.streams();
        this.maxLines = space.grouping.maxLines();
        this.sender = sender;
        this.sink = sink;
    }

    /**
     * Takes a frame, or the first piece of a failed one. {@link #endFrame} must follow.
     *
     * @param record parsed without the kept delimiter, which follows its raw bytes
     */
    public void add(RecordView record, int headerBytes, int delimiterBytes, long nanos) {
        Line line = space.point(space.arriving, record, headerBytes, delimiterBytes);
        boolean hasHeader = streams == Streams.BY_HEADER ? line.hasHeader() : line.hasPriority();
        if (hasHeader && streams != Streams.ONE) {
            groups.select(record, space.key);
        }
        int bodyStart = hasHeader ? line.bodyStart : line.afterByteOrderMark();
        Group group = groups.current();
        int verdict = judge(group, line);
        if (group != null && group.isOpen() && (line.followsDoubt || (verdict & MAYBE) != 0)) {
            verdict = weigh(group, line, verdict);
            if ((verdict & MAYBE) != 0) {
                group.doubt(line, bodyStart);
                keep(group, verdict, nanos);
                return;
            }
        }
        if (group != null && group.isOpen() && (verdict & JOINS) != 0) {
            group.join(line.frame, bodyStart, line.frameEnd, space.joiner);
        } else {
            group = begin(group, line, verdict);
        }
        if (group != null) {
            noteFailure(group, record.failure());
            keep(group, verdict, nanos);
        }
    }

    private int judge(@Nullable Group group, Line line) {
        line.followsDoubt = group != null && group.doubtCount() > 0;
        return rule.judge(group == null ? 0 : group.state, line);
    }

    /** Settles the group's doubts, unless the line is one more. Returns the line's verdict after that. */
    private int weigh(Group group, Line line, int verdict) {
        if ((verdict & JOINS) != 0) {
            for (Group.Doubt doubt : group.takeDoubts()) {
                group.join(doubt.frame(), doubt.bodyStart(), doubt.frame().length, space.joiner);
            }
            return verdict;
        }
        boolean fits = group.doubtCount() < Math.min(MAX_DOUBTS, maxLines - group.lines() - 1)
                && line.frameEnd - line.frameStart <= MAX_DOUBT_BYTES
                && line.record.failure() == null;
        if ((verdict & MAYBE) != 0 && fits) {
            return verdict;
        }
        dismissDoubts(group);
        group.state = 0;
        return judge(group, line) & ~MAYBE;
    }

    /** Makes a record of each doubted line. The last stays open, as a trace may yet follow it. */
    private void dismissDoubts(Group group) {
        if (group.doubtCount() == 0) {
            return;
        }
        Moment received = new Moment();
        for (Group.Doubt doubt : group.takeDoubts()) {
            byte[] frame = doubt.frame();
            if (doubt.bodyStart() < frame.length) {
                group.send(space, sender, sink);
                received.setMicros(doubt.receivedMicros());
                space.record.begin(sender, received);
                int headerBytes = space.parser.parse(frame, 0, frame.length - doubt.delimiterBytes());
                Line line = space.point(space.doubted, space.record, headerBytes, doubt.delimiterBytes());
                group.open(line, space.hasHeaders);
            }
        }
    }

    /** Returns the stream's group, if it has or now needs one. */
    private @Nullable Group begin(@Nullable Group before, Line line, int verdict) {
        if (before != null) {
            before.send(space, sender, sink);
        }
        boolean whole = line.delimiterBytes == 0 && line.record.failure() == null;
        boolean alone = (verdict & ENDS) != 0 || line.bodyStart == line.frameEnd;
        if (line.frameStart < line.frameEnd) {
            rule.begins(line);
            if (!whole || !alone || line.frameEnd - line.bodyStart > space.grouping.maxSize()) {
                Group group = before == null ? groups.create() : before;
                group.open(line, space.hasHeaders);
                groups.opened(group, frames);
                return group;
            }
            sink.accept(line.record);
        }
        if (before != null) {
            groups.emptied(before);
        }
        return before;
    }

    private void keep(Group group, int verdict, long nanos) {
        ending = (verdict & ENDS) != 0;
        group.state = verdict & STATE;
        if (group.isOpen()) {
            group.sendFull(space.openAtMost, space, sender, sink);
        }
        groups.touched(group, nanos);
    }

    private static void noteFailure(Group group, @Nullable Failure failure) {
        if (group.failure == null) {
            group.failure = failure;
        }
    }

    /** Takes a later piece of a failed frame, whose record has the first piece's header. */
    public void extend(RecordView record, long nanos) {
        Group group = groups.current();
        if (group == null || !group.isOpen()) {
            sink.accept(record);
            return;
        }
        Line piece = space.point(space.arriving, record, 0, 0);
        boolean ends = rule.needsEnd() ? (judge(group, piece) & ENDS) != 0 : ending;
        group.extend(piece);
        keep(group, group.state | (ends ? ENDS : 0), nanos);
    }

    public void endFrame() {
        frames++;
        Group group = groups.current();
        if (group != null && group.isOpen() && (ending || group.lines() >= maxLines)) {
            send(group, ending ? null : unlessEnded());
        }
    }

    private @Nullable Failure unlessEnded() {
        return rule.needsEnd() ? Failure.UNFINISHED : null;
    }

    /** The stream's state stays, so that the rest of a trace is still one record. */
    private void send(Group group, @Nullable Failure failure) {
        noteFailure(group, failure);
        dismissDoubts(group);
        group.send(space, sender, sink);
        groups.emptied(group);
    }

    /** How many of the latest frames reach back to the first that is in an open group. */
    public int heldFrames() {
        Group oldest = groups.oldest();
        return oldest == null ? 0 : Math.clamp(frames - oldest.firstFrame, 0, Integer.MAX_VALUE);
    }

    public int heldBytes() {
        return groups.heldBytes();
    }

    /** Sends the open group that holds the oldest frame, if there is one. */
    public void sendOldest() {
        Group oldest = groups.oldest();
        if (oldest != null) {
            send(oldest, unlessEnded());
        }
    }

    /** Sends the groups that have had no line for {@code max_age}. */
    public void tick(long nanos) {
        for (Group group = groups.idlest();
                group != null && nanos - group.lastNanos >= space.maxAgeNanos;
                group = groups.idlest()) {
            send(group, unlessEnded());
            groups.remove(group);
        }
    }

    /** Memory is short: sends the largest groups as {@code unfinished}. */
    public void letGo() {
        for (Group group : groups.largest()) {
            send(group, Failure.UNFINISHED);
            groups.remove(group);
        }
    }

    /** Sends all groups, in the order in which they began. */
    public void close() {
        while (groups.oldest() != null) {
            sendOldest();
        }
        for (Group group = groups.idlest(); group != null; group = groups.idlest()) {
            groups.remove(group);
        }
    }
}
