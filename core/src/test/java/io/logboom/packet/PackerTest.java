package io.logboom.packet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.logboom.batch.Chunk;
import io.logboom.time.Moment;
import io.netty.buffer.UnpooledByteBufAllocator;
import java.lang.management.ManagementFactory;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class PackerTest implements Packer.Outlet {
    private static final long TIMEOUT = 100;
    private static final long AMPLE = 1 << 30;

    /** Its records, and its new ones, are given by the numbers that they were added with. */
    private record Packet(String destination, String key, int bytes, JsonNode json, List<Long> fresh) {
        List<Long> all() {
            return json.get("data").valueStream().map(r -> r.get("n").asLong()).toList();
        }
    }

    /** Its own count shows leaks. The detector is off, since it makes garbage. */
    private final UnpooledByteBufAllocator allocator = new UnpooledByteBufAllocator(true, true);

    private final Packets packets = new Packets();
    private final List<String> refusals = new ArrayList<>();
    private Packer packer;
    private long added;

    @Override
    public Packets packets() {
        return packets;
    }

    @Override
    public void refuse(Chunk chunk, int record, String reason) {
        refusals.add(reason);
    }

    @AfterEach
    void closingFreesAll() {
        packer.close();
        assertThat(packer.heldBytes()).isZero();
        assertThat(allocator.metric().usedDirectMemory()).isZero();
    }

    private void start(int size, boolean overlap, int maxBytes, long memoryBytes, long maxLagBytes) {
        packer = new Packer(
                new PacketRules(size, TIMEOUT, overlap, maxBytes, memoryBytes, maxLagBytes), allocator, this);
    }

    private static Chunk chunk(String destination, String key, Instant stamp, String value) {
        Chunk chunk = new Chunk();
        chunk.values().append(value.getBytes(UTF_8));
        chunk.names().append((destination + key).getBytes(UTF_8));
        Moment moment = new Moment();
        moment.set(stamp.getEpochSecond(), stamp.getNano(), true);
        chunk.endRecord(destination.length(), moment, 0);
        return chunk;
    }

    private void add(String destination, String key, Instant stamp, int padding, long time) {
        String value = "{\"timestamp\":\"%s\",\"n\":%d,\"p\":\"%s\"}".formatted(stamp, added, "x".repeat(padding));
        packer.add(chunk(destination, key, stamp, value), 0, added++, time);
    }

    private void add(String key, long time) {
        add("", key, Instant.EPOCH, 0, time);
    }

    private List<Packet> sent() {
        Chunk chunk = packets.chunk();
        String values = chunk.values().toString();
        String names = chunk.names().toString();
        List<Packet> sent = new ArrayList<>();
        for (int i = 0; i < chunk.count(); i++) {
            List<Long> fresh = new ArrayList<>();
            for (int entry = packets.firstEntry(i); entry < packets.firstEntry(i + 1); entry++) {
                JsonNode record =
                        JsonMapper.shared().readTree(values.substring(packets.start(entry), packets.end(entry)));
                assertThat(record.get("n").asLong()).isEqualTo(packets.tag(entry));
                fresh.add(packets.tag(entry));
            }
            sent.add(new Packet(
                    names.substring(chunk.destinationStart(i), chunk.destinationEnd(i)),
                    names.substring(chunk.destinationEnd(i), chunk.keyEnd(i)),
                    chunk.valueEnd(i) - chunk.valueStart(i),
                    JsonMapper.shared().readTree(values.substring(chunk.valueStart(i), chunk.valueEnd(i))),
                    fresh));
        }
        packets.clear();
        return sent;
    }

    private String sentBy(long time) {
        while (packer.completeOneDue(time)) {}
        return sent().stream().map(Packet::all).toList().toString();
    }

    @Test
    void theTimeoutRunsFromEachPacketsFirstRecord() {
        start(10, false, 10_000, AMPLE, AMPLE);
        add("a", 0);
        add("b", 50);
        add("a", 99);
        assertThat(packer.dueAt()).isEqualTo(100);
        assertThat(sentBy(99)).isEqualTo("[]");
        assertThat(sentBy(100)).isEqualTo("[[0, 2]]");
        // A backlog moves the time on by itself.
        add("b", 150);
        assertThat(sentBy(0)).isEqualTo("[[1]]");
        assertThat(sentBy(250)).isEqualTo("[[3]]");
        assertThat(packer.dueAt()).isEqualTo(Packer.NEVER);
        assertThat(packer.heldBytes()).isZero();
    }

    @Test
    void aPreviousBatchIsForgottenUnlessARecordFollowsInTime() {
        start(10, true, 10_000, AMPLE, AMPLE);
        add("a", 0);
        add("a", 199);
        assertThat(sentBy(299)).isEqualTo("[[0], [0, 1]]");
        add("a", 399);
        add("a", 10_000);
        assertThat(sentBy(20_000)).isEqualTo("[[2], [3]]");
        assertThat(packer.heldBytes()).isZero();
    }

    @Test
    void maxBytesIsExact() {
        start(10, false, 10_000, AMPLE, AMPLE);
        add("a", 0);
        add("a", 0);
        packer.completeOne();
        int two = sent().getFirst().bytes();
        start(10, false, two, AMPLE, AMPLE);
        add("a", 0);
        add("a", 0);
        assertThat(sentBy(0)).isEqualTo("[[2, 3]]");
        start(10, false, two - 1, AMPLE, AMPLE);
        add("a", 0);
        add("a", 0);
        assertThat(sentBy(TIMEOUT)).isEqualTo("[[4], [5]]");
    }

    @Test
    void refusesWhatNoPacketCanHold() {
        start(1, false, 300, AMPLE, AMPLE);
        add("", "a", Instant.EPOCH, 200, 0);
        packer.add(chunk("", "a", Instant.EPOCH, "<14>a raw record"), 0, 0, 0);
        assertThat(refusals.toString()).contains("Raise packets.max_bytes", "not in the json format");
        assertThat(sent()).isEmpty();
    }

    @Test
    void aPacketThatLagsTooFarCompletesEarly() {
        start(2, false, 10_000, AMPLE, 1000);
        add("rare", 0);
        for (int i = 0; i < 20; i++) {
            add("busy", 0);
        }
        assertThat(sent()).extracting(Packet::key).containsOnlyOnce("rare");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void manyKeysStayWithinMemoryAndTheOldestLeaveFirst(boolean overlap) {
        long memory = 32 << 20;
        start(2000, overlap, 900 << 10, memory, AMPLE);
        long most = 0;
        for (int i = 0; i < 100_000; i++) {
            add("subnet-" + i, 0);
            most = Math.max(most, packer.heldBytes());
        }
        assertThat(most).isBetween(memory - 1000, memory);
        assertThat(packets.chunk().count()).isBetween(1, 30_000);
        while (packer.completeOne()) {}
        assertThat(LongStream.range(0, added).filter(n -> packets.tag((int) n) != n))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void randomTrafficKeepsEveryPromise(boolean overlap) {
        Random random = new Random(5);
        start(7, overlap, 1500, 6000, AMPLE);
        List<Instant> stamps = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (int i = 0; i < 3000; i++) {
            // These differ only in where the destination ends.
            String name = random.nextBoolean() ? "ab" : "a" + random.nextInt(3);
            int cut = random.nextInt(2);
            names.add(name.substring(0, cut) + "/" + name.substring(cut));
            stamps.add(Instant.ofEpochSecond(
                    random.nextInt(3) * 9_000_000_000L - 9_000_000_000L, random.nextInt(3) * 999L));
            int padding = random.nextInt(random.nextInt(20) == 0 ? 1200 : 40);
            add(name.substring(0, cut), name.substring(cut), stamps.getLast(), padding, 2L * i);
            assertThat(packer.heldBytes()).isLessThanOrEqualTo(6000);
        }
        while (packer.completeOne()) {}

        List<Packet> sent = sent();
        Map<String, List<Long>> previous = new HashMap<>();
        for (Packet packet : sent) {
            String name = packet.destination() + "/" + packet.key();
            List<Long> all = packet.all();
            assertThat(packet.bytes()).isLessThanOrEqualTo(1500);
            assertThat(packet.fresh()).hasSizeBetween(1, 7);
            assertThat(all)
                    .allMatch(n -> names.get(n.intValue()).equals(name))
                    .isSortedAccordingTo(Comparator.<Long, Instant>comparing(n -> stamps.get(n.intValue()))
                            .thenComparing(n -> n));
            assertThat(packet.json().propertyNames())
                    .containsExactly("batch_id", "begin_timestamp", "end_timestamp", "data");
            assertStamp(
                    packet.json().get("begin_timestamp"),
                    stamps.get(all.getFirst().intValue()));
            assertStamp(
                    packet.json().get("end_timestamp"), stamps.get(all.getLast().intValue()));
            List<Long> repeated =
                    all.stream().filter(n -> !packet.fresh().contains(n)).toList();
            List<Long> before = previous.put(name, packet.fresh());
            assertThat(repeated).isIn(List.of(), overlap ? before : List.of());
        }
        assertThat(sent.stream().flatMap(packet -> packet.fresh().stream()).sorted())
                .isEqualTo(LongStream.range(0, added).boxed().toList());
        assertThat(sent.stream().map(packet -> packet.json().get("batch_id"))).doesNotHaveDuplicates();
        assertThat(sent.stream()
                        .anyMatch(packet -> packet.all().size() > packet.fresh().size()))
                .isEqualTo(overlap);
    }

    private static void assertStamp(JsonNode written, Instant stamp) {
        assertThat(written.asString()).matches(".*:\\d\\d\\.\\d{6}Z");
        assertThat(Instant.parse(written.asString())).isEqualTo(stamp.truncatedTo(ChronoUnit.MICROS));
    }

    @Test
    void aRecordMakesNoGarbage() {
        start(2000, true, 900 << 10, AMPLE, AMPLE);
        Chunk chunk = chunk("topic", "key", Instant.EPOCH, "{\"timestamp\":\"\"}");
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = 0;
        for (int i = -10_000; i < 100_000; i++) {
            before = i == 0 ? threads.getCurrentThreadAllocatedBytes() : before;
            packer.add(chunk, 0, i, 0);
            packets.clear();
        }
        // The smallest object has 16 bytes. What there is belongs to packets.
        assertThat((threads.getCurrentThreadAllocatedBytes() - before) / 100_000)
                .isLessThan(4);
    }
}
