package io.logboom.bench.traffic;

import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.net.ssl.SSLContext;

/** Full TLS records over several connections, as fast as they are taken. The race's own certificate is not checked. */
public record TlsFlood(Wire wire, int connections) implements Transmitter {
    @Override
    public void send(int port, long count) throws IOException {
        SSLContext tls;
        try {
            tls = SSLContext.getInstance("TLS");
            tls.init(null, InsecureTrustManagerFactory.INSTANCE.getTrustManagers(), null);
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
        Connections.inParallel(connections, count, (from, to) -> {
            try (Socket socket = tls.getSocketFactory().createSocket(InetAddress.getLoopbackAddress(), port)) {
                byte[] block = new byte[1 << 16];
                for (ByteBuffer slice : wire.slices(from, to)) {
                    while (slice.hasRemaining()) {
                        int length = Math.min(block.length, slice.remaining());
                        slice.get(block, 0, length);
                        socket.getOutputStream().write(block, 0, length);
                    }
                }
                // Closing with a session ticket unread would reset the connection, and lose what is still on its way.
                socket.shutdownOutput();
                socket.getInputStream().readAllBytes();
            }
        });
    }
}
