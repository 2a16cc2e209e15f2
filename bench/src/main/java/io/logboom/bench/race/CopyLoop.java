package io.logboom.bench.race;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A program that reads sockets and appends whole lines to a file, padded to the size that JSON would have. */
final class CopyLoop {
    private static final int READ_BYTES = 128 * 1024;

    private CopyLoop() {}

    public static void main(String[] arguments) throws IOException {
        double padding = Double.parseDouble(arguments[2]) - 1;
        ByteBuffer zeros = ByteBuffer.allocateDirect((int) (READ_BYTES * padding) + 1);
        ByteBuffer read = ByteBuffer.allocateDirect(READ_BYTES);
        Selector selector = Selector.open();
        ServerSocketChannel server = ServerSocketChannel.open()
                .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(arguments[0])), 4096);
        server.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
        FileChannel file =
                FileChannel.open(Path.of(arguments[1]), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        while (selector.select() >= 0) {
            for (SelectionKey key : selector.selectedKeys()) {
                if (key.isAcceptable()) {
                    server.accept().configureBlocking(false).register(selector, SelectionKey.OP_READ, new byte[0]);
                } else if (((SocketChannel) key.channel()).read(read.clear().put((byte[]) key.attachment())) < 0) {
                    key.channel().close();
                } else {
                    int whole = read.flip().limit();
                    while (whole > 0 && read.get(whole - 1) != '\n') {
                        whole--;
                    }
                    byte[] rest = new byte[read.limit() - whole];
                    read.get(whole, rest);
                    key.attach(rest);
                    file.write(
                            new ByteBuffer[] {read.limit(whole), zeros.clear().limit((int) (whole * padding))});
                }
            }
            selector.selectedKeys().clear();
        }
    }
}
