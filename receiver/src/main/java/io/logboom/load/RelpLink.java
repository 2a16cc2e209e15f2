package io.logboom.load;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.bytes.Bytes;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** RELP, with librelp's window. A record is taken once it is acknowledged, which a second thread waits for. */
final class RelpLink implements Link {
    private static final int WINDOW = 128;
    private static final int MAX_TRANSACTION = 999_999_999;
    private static final int MAX_WORD_LENGTH = 32;
    private static final int MAX_RESPONSE_BYTES = 128 * 1024;
    private static final Bytes OFFER = Bytes.of("relp_version=0\nrelp_software=logboom\ncommands=syslog");

    private record Sent(int bytes, long dueNanos) {}

    private final Socket socket;
    private final InputStream in;
    private final Tally tally;
    private final Bytes pending = new Bytes();
    private final Semaphore window = new Semaphore(WINDOW);
    private final Map<Integer, Sent> unacknowledged = new ConcurrentHashMap<>();
    private int transaction;
    private volatile @Nullable IOException failure;

    RelpLink(Socket socket, Tally tally) throws IOException {
        this.socket = socket;
        this.in = new BufferedInputStream(socket.getInputStream());
        this.tally = tally;
        append("open", OFFER);
        flush();
        readResponse();
        socket.setSoTimeout(0);
        Thread.startVirtualThread(this::readAcknowledgements);
    }

    @Override
    public void send(Bytes record, long dueNanos) throws IOException {
        if (!window.tryAcquire()) {
            flush();
            awaitWindow(1);
        }
        append("syslog", record);
        unacknowledged.put(transaction, new Sent(record.length(), dueNanos));
    }

    private void awaitWindow(int places) throws IOException {
        window.acquireUninterruptibly(places);
        IOException known = failure;
        if (known != null) {
            throw known;
        }
    }

    private void append(String command, Bytes data) {
        transaction = transaction % MAX_TRANSACTION + 1;
        String head = transaction + " " + command + " " + data.length() + (data.isEmpty() ? "" : " ");
        pending.append(head.getBytes(US_ASCII));
        pending.append(data);
        pending.append('\n');
    }

    @Override
    public void flush() throws IOException {
        socket.getOutputStream().write(pending.array(), 0, pending.length());
        pending.clear();
    }

    @Override
    public void finish() throws IOException {
        awaitWindow(WINDOW);
        append("close", new Bytes());
        flush();
        // The reader gives places back once the session has ended. Closing any sooner would reset the connection.
        window.acquireUninterruptibly();
    }

    private void readAcknowledgements() {
        try {
            while (true) {
                Sent sent = unacknowledged.remove(readResponse());
                if (sent != null) {
                    tally.taken(1, sent.bytes, sent.dueNanos);
                    window.release();
                }
            }
        } catch (IOException e) {
            failure = e;
            window.release(WINDOW);
        }
    }

    /** Returns the transaction that has succeeded. */
    private int readResponse() throws IOException {
        int answered = readNumber(MAX_TRANSACTION);
        if (!readWord().equals("rsp")) {
            throw new IOException("the receiver ended the RELP session");
        }
        int length = readNumber(MAX_RESPONSE_BYTES);
        // With no data, the length has taken the frame's line feed.
        String response = length == 0 ? "" : new String(in.readNBytes(length + 1), UTF_8);
        if (!response.startsWith("200")) {
            throw new IOException("the receiver answered \"" + response.strip() + "\"");
        }
        return answered;
    }

    private int readNumber(int max) throws IOException {
        int number = -1;
        try {
            number = Integer.parseInt(readWord());
        } catch (NumberFormatException e) {
            // Refused below, like any other wrong number.
        }
        if (number < 0 || number > max) {
            throw new IOException("the receiver does not speak RELP");
        }
        return number;
    }

    private String readWord() throws IOException {
        StringBuilder word = new StringBuilder();
        for (int c = in.read(); c != ' ' && c != '\n' && word.length() < MAX_WORD_LENGTH; c = in.read()) {
            if (c < 0) {
                throw new EOFException("the receiver closed the connection");
            }
            word.append((char) c);
        }
        return word.toString();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
