package io.logboom.bench.traffic;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;

/** The sending side of one RELP session. */
public final class RelpClient {
    private static final byte[] OFFER = "relp_version=0\nrelp_software=bench\ncommands=syslog".getBytes(US_ASCII);

    private final OutputStream out;
    private final InputStream in;
    private final byte[] answers = new byte[1 << 14];
    private long transaction;

    /** Returns once the session is open. */
    public RelpClient(Socket socket) throws IOException {
        socket.setTcpNoDelay(true);
        out = new BufferedOutputStream(socket.getOutputStream(), 1 << 16);
        in = socket.getInputStream();
        write(" open ", OFFER);
        awaitAcknowledgements();
    }

    public void send(byte[] record) throws IOException {
        write(" syslog ", record);
    }

    private void write(String command, byte[] data) throws IOException {
        transaction++;
        out.write((transaction + command + data.length + " ").getBytes(US_ASCII));
        out.write(data);
        out.write('\n');
    }

    /** Flushes, and returns how many acknowledgements one read brings: each "200 OK" has one K, and nothing else has. */
    public int awaitAcknowledgements() throws IOException {
        out.flush();
        int length = in.read(answers);
        if (length < 0) {
            throw new EOFException("the receiver closed the connection");
        }
        int count = 0;
        for (int at = 0; at < length; at++) {
            count += answers[at] == 'K' ? 1 : 0;
        }
        return count;
    }
}
