package io.logboom.listen;

import java.net.InetAddress;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * The connections of one listener, and who must give way when there are too many: for its {@code max_connections}, or
 * for the file descriptors that all listeners share with the outputs. Thread-safe.
 */
final class Roster {
    private static final Set<Roster> ALL = ConcurrentHashMap.newKeySet();

    /** One address, and how many of the staying connections it has. */
    private static final class Source {
        final InetAddress address;
        int connections;

        Source(InetAddress address) {
            this.address = address;
        }
    }

    private final Map<InetAddress, Source> sources = new HashMap<>();
    private final Map<Connection, Source> staying = new LinkedHashMap<>();
    private final Set<Connection> leaving = new HashSet<>();

    /** Call {@link #close} when the listener is gone. */
    static Roster open() {
        Roster roster = new Roster();
        ALL.add(roster);
        return roster;
    }

    void close() {
        ALL.remove(this);
    }

    /** Takes a new connection in, and sends another away if that is one too many. */
    void admit(Connection connection, int maxConnections) {
        if (stayingCount() >= maxConnections) {
            evict("the input is at its max_connections of " + maxConnections + ". Raise that to keep them all");
        } else if (sum(Roster::stayingCount) >= Descriptors.allowance().staying()) {
            freeDescriptor();
        }
        seat(connection);
    }

    static void descriptorsRanOut() {
        Descriptors.ranOut(sum(Roster::stayingCount) + sum(Roster::leavingCount));
        freeDescriptor();
    }

    private static void freeDescriptor() {
        ALL.stream()
                .max(Comparator.comparingInt(Roster::stayingCount))
                .ifPresent(fullest ->
                        fullest.evict("file descriptors are running out. Raise the limit (LimitNOFILE, or ulimit -n)"));
    }

    /** False while too many wait to be closed, as happens when an output has paused their lane. */
    boolean hasRoom() {
        Descriptors.Allowance allowed = Descriptors.allowance();
        return leavingCount() < allowed.leaving()
                && sum(Roster::stayingCount) + sum(Roster::leavingCount) < allowed.staying() + allowed.leaving();
    }

    private static int sum(ToIntFunction<Roster> count) {
        int sum = 0;
        for (Roster roster : ALL) {
            sum += count.applyAsInt(roster);
        }
        return sum;
    }

    private synchronized int stayingCount() {
        return staying.size();
    }

    private synchronized int leavingCount() {
        return leaving.size();
    }

    /** The idlest connection of the source that holds most. */
    private synchronized void evict(String why) {
        Connection victim = null;
        int most = 0;
        for (Map.Entry<Connection, Source> entry : staying.entrySet()) {
            int count = entry.getValue().connections;
            if (victim == null
                    || count > most
                    || (count == most && entry.getKey().isIdlerThan(victim))) {
                victim = entry.getKey();
                most = count;
            }
        }
        if (victim != null) {
            unseat(victim);
            leaving.add(victim);
            victim.evict(why);
        }
    }

    /** A PROXY header has named the real source. */
    synchronized void reseat(Connection connection) {
        if (unseat(connection)) {
            seat(connection);
        }
    }

    synchronized void remove(Connection connection) {
        unseat(connection);
        leaving.remove(connection);
    }

    private synchronized void seat(Connection connection) {
        Source source = sources.computeIfAbsent(connection.source(), Source::new);
        source.connections++;
        staying.put(connection, source);
    }

    private boolean unseat(Connection connection) {
        Source source = staying.remove(connection);
        if (source != null && --source.connections == 0) {
            sources.remove(source.address);
        }
        return source != null;
    }

    synchronized List<Connection> connections() {
        return Stream.concat(staying.keySet().stream(), leaving.stream()).toList();
    }
}
