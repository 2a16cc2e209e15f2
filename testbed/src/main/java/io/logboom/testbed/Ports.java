package io.logboom.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ThreadLocalRandom;

/** Loopback ports. */
public final class Ports {
    private Ports() {}

    /** One below the range that the kernel hands to clients, so that it stays free over a restart. */
    public static int free() {
        while (true) {
            int port = ThreadLocalRandom.current().nextInt(20_000, 32_000);
            try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                return probe.getLocalPort();
            } catch (IOException e) {
                // Taken; try another.
            }
        }
    }

    public static Socket connect(int port) throws IOException {
        return new Socket(InetAddress.getLoopbackAddress(), port);
    }

    /** Connects, writes and closes. */
    public static void send(int port, byte[] bytes) throws IOException {
        try (Socket socket = connect(port)) {
            socket.getOutputStream().write(bytes);
        }
    }

    public static void send(int port, String text) throws IOException {
        send(port, text.getBytes(UTF_8));
    }

    public static boolean isListening(int port) {
        try (Socket _ = connect(port)) {
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
