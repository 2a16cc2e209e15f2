package io.logboom.spool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpoolTest {
    private static final int PER_CHUNK = 2;
    /** Makes segments of three chunks. */
    private static final int MAX_BYTES = 16 * 480;

    @TempDir
    private Path path;

    private final List<Long> losses = new ArrayList<>();

    private Spool open(Folder folder) throws IOException {
        return new Spool(folder, MAX_BYTES, 4096, (records, _) -> losses.add(records));
    }

    private Spool open() throws IOException {
        return open(new DiskFolder(path));
    }

    private static void append(Spool spool, int from, int to) throws IOException {
        for (int id = from; id < to; id += PER_CHUNK) {
            spool.writer.append(Chunks.of(id, id + PER_CHUNK));
        }
    }

    private void fill(Folder folder, int records) throws IOException {
        try (Spool spool = open(folder)) {
            append(spool, 0, records);
        }
    }

    private static List<Integer> ids(int from, int to) {
        return IntStream.range(from, to).boxed().toList();
    }

    /** The first record of the chunk that holds a byte of a segment, or -1 in the segment's header. */
    private static int chunkAt(int segment, int offset) {
        int id = segment - PER_CHUNK;
        for (int start = Segment.HEADER_BYTES;
                start <= offset;
                start += Frame.lengthOf(Chunks.of(id, id + PER_CHUNK))) {
            id += PER_CHUNK;
        }
        return id < segment ? -1 : id;
    }

    @Test
    void aStopRepeatsNothingThatWasConfirmedInAnyOrder() throws IOException {
        try (Spool spool = open()) {
            append(spool, 0, 20);
            assertThat(Chunks.readAll(spool)).isEqualTo(ids(0, 20));
            spool.confirm(13, 19);
            spool.confirm(0, 7);
            spool.confirm(8, 11);
        }
        try (Spool spool = open()) {
            assertThat(spool.ledger.waitingRecords()).isEqualTo(4);
            assertThat(Chunks.readAll(spool)).containsExactly(7, 11, 12, 19);
            spool.confirm(0, 20);
        }
        assertThat(path.toFile().list()).containsExactly(CursorFile.NAME);
    }

    @Test
    void aReaderThatKeepsUpDoesNotReadTheDisk() throws IOException {
        try (Spool spool = open()) {
            append(spool, 0, 6);
            Files.write(path.resolve(Segment.name(0)), new byte[0]);
            assertThat(Chunks.readAll(spool)).isEqualTo(ids(0, 6));
        }
    }

    @Test
    void aFlippedByteAnywhereCostsItsChunkAlone() throws IOException {
        for (int segment : new int[] {0, 6}) {
            for (int offset = 0; ; offset++) {
                FaultyFolder folder = new FaultyFolder(0);
                fill(folder, 12);
                Folder.Handle file = folder.openToWrite(Segment.name(segment));
                if (offset == file.size()) {
                    break;
                }
                ByteBuffer one = ByteBuffer.allocate(1);
                file.read(one, offset);
                file.write(ByteBuffer.wrap(new byte[] {(byte) ~one.get(0)}), offset);
                int lost = chunkAt(segment, offset);
                losses.clear();
                try (Spool spool = open(folder)) {
                    append(spool, 12, 14);
                    assertThat(Chunks.readAll(spool))
                            .as("byte %d of segment %d", offset, segment)
                            .isEqualTo(ids(0, 14).stream()
                                    .filter(id -> id - id % PER_CHUNK != lost)
                                    .toList());
                }
                assertThat(losses).hasSize(lost < 0 ? 0 : 1);
                assertThat(folder.sizes().keySet())
                        .filteredOn(name -> name.endsWith(Spool.DAMAGED))
                        .hasSameSizeAs(losses);
            }
        }
    }

    @Test
    void aTornTailIsNoDamage() throws IOException {
        fill(new DiskFolder(path), 12);
        Path last = path.resolve(Segment.name(6));
        byte[] whole = Files.readAllBytes(last);
        for (int length = 0; length < whole.length; length++) {
            Files.write(last, Arrays.copyOf(whole, length));
            List<Integer> read = new ArrayList<>();
            List<String> damage = new ArrayList<>();
            Spools.read(path, chunk -> read.addAll(Chunks.idsIn(chunk)), damage::add);
            assertThat(read).isEqualTo(ids(0, Math.max(6, chunkAt(6, length))));
            assertThat(damage).isEmpty();
        }
    }

    @Test
    void aMissingSegmentIsCounted() throws IOException {
        fill(new DiskFolder(path), 18);
        Files.delete(path.resolve(Segment.name(6)));
        try (Spool spool = open()) {
            assertThat(Chunks.readAll(spool)).containsExactly(0, 1, 2, 3, 4, 5, 12, 13, 14, 15, 16, 17);
        }
        assertThat(losses).containsExactly(6L);
    }

    @Test
    void anUnreadableCursorRestartsAtTheOldestSegment() throws IOException {
        try (Spool spool = open()) {
            append(spool, 0, 18);
            Chunks.readAll(spool);
            spool.confirm(0, 10);
            spool.save();
        }
        Files.writeString(path.resolve(CursorFile.NAME), "not a cursor");
        try (Spool spool = open()) {
            assertThat(spool.ledger.cursorWasLost).isTrue();
            assertThat(Chunks.readAll(spool)).isEqualTo(ids(6, 18));
        }
    }

    @Test
    void droppingTheOldestKeepsTheLimitAndTheCount() throws IOException {
        try (Spool spool = open(new FaultyFolder(0))) {
            long dropped = 0;
            for (int id = 0; id < 1000; id += PER_CHUNK) {
                while (!spool.hasRoomFor(Chunks.of(id, id + PER_CHUNK))) {
                    dropped += spool.dropOldest();
                }
                append(spool, id, id + PER_CHUNK);
                assertThat(spool.ledger.bytes).isLessThanOrEqualTo(MAX_BYTES);
            }
            assertThat(dropped).isBetween(800L, 950L);
            assertThat(Chunks.readAll(spool)).isEqualTo(ids((int) dropped, 1000));
        }
        assertThat(losses).isEmpty();
    }

    @Test
    void openingReadsOnlyTheLastSegment() throws IOException {
        fill(new DiskFolder(path), 18);
        for (int segment : new int[] {0, 6}) {
            Files.delete(path.resolve(Segment.name(segment)));
            // Reading a folder fails.
            Files.createDirectory(path.resolve(Segment.name(segment)));
        }
        try (Spool spool = open()) {
            assertThat(spool.ledger.waitingRecords()).isEqualTo(18);
        }
    }

    @Test
    void aLaterFormatIsRefusedAndLeftAlone() throws IOException {
        byte[] later = new byte[Segment.HEADER_BYTES];
        ByteBuffer header = ByteBuffer.wrap(later).put(Segment.header()).putInt(8, 2);
        header.putInt(12, Frame.checksum(header.slice(0, 12)));
        Path segment = Files.write(path.resolve(Segment.name(0)), later);
        assertThatThrownBy(this::open).hasMessageContaining("has format 2, and this logboom reads format 1");
        assertThat(segment).hasBinaryContent(later);
    }
}
