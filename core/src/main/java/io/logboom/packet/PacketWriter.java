package io.logboom.packet;

import io.logboom.bytes.Bytes;
import io.logboom.step.Uuids;
import io.logboom.time.Moment;
import io.logboom.time.StampWriter;
import io.netty.buffer.ByteBuf;
import java.util.Arrays;

/** Sorts a group's records, and writes them as one JSON object with the four keys that heiDGAF accepts. */
final class PacketWriter {
    private static final Bytes ID = Bytes.of("{\"batch_id\":\"");
    private static final Bytes BEGIN = Bytes.of("\",\"begin_timestamp\":\"");
    private static final Bytes END = Bytes.of("\",\"end_timestamp\":\"");
    private static final Bytes DATA = Bytes.of("\",\"data\":");

    /** A packet has these bytes, and each record's with the bracket or comma before it. */
    static final int ENVELOPE_BYTES =
            ID.length() + 36 + BEGIN.length() + 27 + END.length() + 27 + DATA.length() + "]}".length();

    private final Uuids ids = new Uuids();
    private final StampWriter stamps = new StampWriter();
    private final Moment moment = new Moment();
    private Member[] members = {};
    private int count;

    void write(Packets packets, Group group, ByteBuf batch) {
        count = 0;
        list(group.previous, false);
        list(batch, true);
        // A stable sort, so ties stay in the order of arrival.
        Arrays.sort(members, 0, count);

        Bytes out = packets.chunk().values();
        out.reserve(ENVELOPE_BYTES + group.previousBytes + group.newBytes);
        out.append(ID);
        ids.append(out, group.receivedMicros / 1000);
        appendStamp(out, BEGIN, members[0]);
        appendStamp(out, END, members[count - 1]);
        out.append(DATA);
        for (int i = 0; i < count; i++) {
            out.append(i == 0 ? '[' : ',');
            int start = out.length();
            members[i].appendTo(out);
            if (members[i].isNew) {
                packets.addEntry(members[i].tag, start);
            }
        }
        out.append(']');
        out.append('}');
        packets.endPacket(group.appendNames(packets.chunk().names()), moment, group.receivedMicros);
    }

    private void list(ByteBuf batch, boolean isNew) {
        for (int at = 0; at < batch.writerIndex(); count++) {
            if (count == members.length) {
                Member[] old = members;
                members = new Member[2 * count + 16];
                Arrays.setAll(members, i -> i < old.length ? old[i] : new Member());
            }
            at = members[count].pointAt(batch, at, isNew);
        }
    }

    /** Always with six fraction digits: heiDGAF reads no more. */
    private void appendStamp(Bytes out, Bytes key, Member member) {
        out.append(key);
        moment.set(member.seconds, member.nanos, false);
        stamps.append(out, moment);
    }
}
