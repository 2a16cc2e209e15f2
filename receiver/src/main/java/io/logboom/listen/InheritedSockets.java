package io.logboom.listen;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import io.netty.channel.Channel;
import io.netty.channel.ChannelException;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.LinuxSocket;
import java.io.IOException;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sockets that a systemd socket unit has passed to this process, as sd_listen_fds(3) describes.
 *
 * <p>An input gets a copy of the descriptor, and only ever closes that. So the socket goes on queueing for the next
 * process, or for an input that a later reload brings back.
 */
final class InheritedSockets {
    private static final int FIRST_DESCRIPTOR = 3;

    // Linux's numbers, the same on x86-64 and AArch64.
    static final int SOL_SOCKET = 1;
    private static final int SO_PROTOCOL = 38;
    private static final int IPPROTO_TCP = 6;
    private static final int IPPROTO_UDP = 17;
    private static final int F_SETFL = 4;
    private static final int F_DUPFD_CLOEXEC = 1030;
    private static final int O_NONBLOCK = 0x800;

    private static final List<Passed> PASSED = find();

    private record Passed(int descriptor, InetSocketAddress address, boolean datagrams) {
        boolean hasPort(int port, boolean forDatagrams) {
            return datagrams == forDatagrams && address.getPort() == port;
        }
    }

    private InheritedSockets() {}

    private static List<Passed> find() {
        String pid = System.getenv("LISTEN_PID");
        if (pid == null || !pid.equals(Long.toString(ProcessHandle.current().pid()))) {
            return List.of();
        }
        Epoll.ensureAvailability();
        List<Passed> found = new ArrayList<>();
        int count = Integer.parseInt(System.getenv().getOrDefault("LISTEN_FDS", "0"));
        for (int descriptor = FIRST_DESCRIPTOR; descriptor < FIRST_DESCRIPTOR + count; descriptor++) {
            try {
                LinuxSocket socket = LinuxSocket.newSocket(descriptor);
                int protocol = socket.getIntOpt(SOL_SOCKET, SO_PROTOCOL);
                if (protocol == IPPROTO_TCP || protocol == IPPROTO_UDP) {
                    found.add(new Passed(descriptor, socket.localAddress(), protocol == IPPROTO_UDP));
                }
            } catch (IOException | ChannelException e) {
                // A unit can pass pipes and other files as well, and no input takes those.
            }
        }
        return List.copyOf(found);
    }

    static boolean hasPort(int port, boolean datagrams) {
        return PASSED.stream().anyMatch(passed -> passed.hasPort(port, datagrams));
    }

    /** Null if there is none. Failing the very address, either wildcard matches the other: a unit's bare port is [::]. */
    static @Nullable Channel channelFor(InetSocketAddress address, boolean datagrams) throws IOException {
        Passed match = null;
        for (Passed passed : PASSED) {
            if (passed.hasPort(address.getPort(), datagrams)
                    && (passed.address.equals(address)
                            || (match == null && isWildcard(address) && isWildcard(passed.address)))) {
                match = passed;
            }
        }
        if (match == null) {
            return null;
        }
        fcntl(match.descriptor, F_SETFL, O_NONBLOCK);
        int copy = fcntl(match.descriptor, F_DUPFD_CLOEXEC, 0);
        return datagrams ? new EpollDatagramChannel(copy) : new EpollServerSocketChannel(copy);
    }

    private static boolean isWildcard(InetSocketAddress address) {
        return address.getAddress().isAnyLocalAddress();
    }

    @SuppressWarnings("restricted") // Neither Netty nor the JDK can copy a descriptor.
    private static int fcntl(int descriptor, int command, int argument) throws IOException {
        Linker linker = Linker.nativeLinker();
        MethodHandle fcntl = linker.downcallHandle(
                linker.defaultLookup().findOrThrow("fcntl"),
                FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_INT, JAVA_INT),
                Linker.Option.firstVariadicArg(2));
        int result;
        try {
            result = (int) fcntl.invokeExact(descriptor, command, argument);
        } catch (Throwable e) {
            throw new IOException(e);
        }
        if (result < 0) {
            throw new IOException("the socket from systemd cannot be copied");
        }
        return result;
    }
}
