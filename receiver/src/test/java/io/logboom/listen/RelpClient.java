package io.logboom.listen;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Speaks RELP by hand, so that a test sees each answer. */
final class RelpClient implements AutoCloseable {
    static final String OPEN = frame(1, "open", "relp_version=0\nrelp_software=test\ncommands=syslog");

    private final Socket socket;
    private final InputStream answers;

    /** Returns once the session is open. */
    RelpClient(Socket socket) throws IOException {
        this.socket = socket;
        this.answers = new BufferedInputStream(socket.getInputStream());
        socket.setSoTimeout(Wire.PATIENCE_MILLIS);
        socket.setTcpNoDelay(true);
        send(OPEN);
        assertThat(answer()).startsWith("1 rsp 200 OK\nrelp_version=0\n").endsWith("\ncommands=syslog");
    }

    static String frame(int transaction, String command, String data) {
        return transaction + " " + command + " " + data.length() + (data.isEmpty() ? "" : " " + data) + "\n";
    }

    /** Numbered from 2 on. */
    static String frames(List<String> messages) {
        return IntStream.range(0, messages.size())
                .mapToObj(i -> frame(i + 2, "syslog", messages.get(i)))
                .collect(Collectors.joining());
    }

    void send(String frames) throws IOException {
        Wire.write(socket, frames);
    }

    /** The next frame, without its length. */
    String answer() throws IOException {
        String head = word() + " " + word();
        int length = Integer.parseInt(word());
        if (length == 0) {
            return head;
        }
        String data = new String(answers.readNBytes(length), ISO_8859_1);
        assertThat(answers.read()).isEqualTo('\n');
        return head + " " + data;
    }

    /** Takes the acknowledgements of these transactions, both included, which must come in order. */
    void awaitAcknowledgements(int first, int last) throws IOException {
        for (int transaction = first; transaction <= last; transaction++) {
            assertThat(answer()).isEqualTo(transaction + " rsp 200 OK");
        }
    }

    private String word() throws IOException {
        StringBuilder word = new StringBuilder();
        for (int next = answers.read(); next != ' ' && next != '\n'; next = answers.read()) {
            if (next < 0) {
                throw new EOFException();
            }
            word.append((char) next);
        }
        return word.toString();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
