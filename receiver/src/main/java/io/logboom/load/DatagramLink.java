package io.logboom.load;

import io.logboom.bytes.Bytes;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;

/** A datagram for each record. Only the receiver can tell how many arrived. */
final class DatagramLink implements Link {
    private final DatagramChannel channel;
    private final Tally tally;

    DatagramLink(InetSocketAddress address, Tally tally) throws IOException {
        this.channel = DatagramChannel.open().connect(address);
        this.tally = tally;
    }

    @Override
    public void send(Bytes record, long dueNanos) throws IOException {
        channel.write(ByteBuffer.wrap(record.array(), 0, record.length()));
        tally.taken(1, record.length(), dueNanos);
    }

    @Override
    public void flush() {
        // Nothing is held back.
    }

    @Override
    public void finish() {
        // Nobody answers.
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
