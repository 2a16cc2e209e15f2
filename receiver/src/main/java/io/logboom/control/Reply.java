package io.logboom.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.log.SafeText;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** The service's side of one command. A write fails once the caller has gone. */
public final class Reply {
    static final int OUT = 'o';
    static final int PROGRESS = 'e';
    static final int EXIT = 'x';

    private final DataOutputStream socket;

    Reply(OutputStream socket) {
        this.socket = new DataOutputStream(new BufferedOutputStream(socket));
    }

    /** A line for the caller's standard output. */
    public void println(String line) throws IOException {
        write((line + "\n").getBytes(UTF_8));
    }

    /** Bytes for the caller's standard output. With none, it only finds out whether the caller is still there. */
    public void write(byte[] bytes) throws IOException {
        send(OUT, bytes);
    }

    /** A line for the caller's standard error. */
    public void progress(String line) throws IOException {
        send(PROGRESS, (SafeText.of(line) + "\n").getBytes(UTF_8));
    }

    void exit(int code) throws IOException {
        send(EXIT, new byte[] {(byte) code});
    }

    private void send(int kind, byte[] bytes) throws IOException {
        socket.writeByte(kind);
        socket.writeInt(bytes.length);
        socket.write(bytes);
        socket.flush();
    }
}
