package io.logboom.load;

import io.logboom.bytes.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;

/** Lines over TCP or TLS. A record is taken once the kernel has it. */
final class StreamLink implements Link {
    private final Socket socket;
    private final Tally tally;
    private final Bytes pending = new Bytes();
    private int records;
    private long oldestDueNanos;

    StreamLink(Socket socket, Tally tally) throws IOException {
        this.socket = socket;
        this.tally = tally;
        socket.setSoTimeout(0);
    }

    @Override
    public void send(Bytes record, long dueNanos) {
        if (records++ == 0) {
            oldestDueNanos = dueNanos;
        }
        pending.append(record);
        pending.append('\n');
    }

    @Override
    public void flush() throws IOException {
        socket.getOutputStream().write(pending.array(), 0, pending.length());
        tally.taken(records, pending.length() - records, oldestDueNanos);
        pending.clear();
        records = 0;
    }

    /** The receiver closes its side once it has read to the end, so the kernel's buffers do not flatter the rate. */
    @Override
    public void finish() throws IOException {
        socket.shutdownOutput();
        socket.getInputStream().transferTo(OutputStream.nullOutputStream());
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
