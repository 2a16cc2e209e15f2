package io.logboom.bench.endurance;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdInputStream;
import io.logboom.bench.Counters;
import io.logboom.bench.Scratch;
import io.logboom.testbed.Broker;
import io.logboom.testbed.Ports;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "faults",
        description =
                "Send numbered records over RELP through seeded faults, and find each in files and Kafka. Needs root.")
public final class Faults implements Callable<Integer> {
    static final int SENDERS = 4;

    private enum Fault {
        KILL,
        STOP,
        RELOAD,
        CUT_CONNECTIONS,
        FULL_DISK,
        FROZEN_BROKER,
        RESTARTED_BROKER,
        DAMAGED_SEGMENT
    }

    @Option(names = "--count", description = "Default: ${DEFAULT-VALUE}.")
    private int count = 200;

    @Option(names = "--seed", description = "Default: ${DEFAULT-VALUE}.")
    private long seed = 1;

    @Override
    public Integer call() throws Exception {
        int port = Ports.free();
        Random random = new Random(seed);
        try (Scratch scratch = Scratch.in(Path.of(Scratch.MEMORY));
                SmallDisk disk = SmallDisk.mount(scratch.folder().resolve("disk"));
                Broker broker = new Broker(scratch.folder().resolve("broker"), Broker.QUICK_START)) {
            broker.start();
            broker.createTopic(Victim.TOPIC, 4);
            try (Victim victim = new Victim(scratch.folder(), port, broker, random)) {
                List<NumberedSender> senders = IntStream.range(0, SENDERS)
                        .mapToObj(id -> new NumberedSender(id, port))
                        .toList();
                Run run = new Run(random, disk, broker, victim, senders);
                Map<Fault, Integer> done = new EnumMap<>(Fault.class);
                for (int i = 1; i <= count; i++) {
                    Fault fault = Fault.values()[random.nextInt(Fault.values().length)];
                    System.out.printf("%d %s%n", i, fault);
                    run.inflict(fault);
                    run.awaitProgress();
                    done.merge(fault, 1, Integer::sum);
                    if (i % 10 == 0) {
                        run.settle();
                    }
                }
                senders.forEach(NumberedSender::close);
                run.settle();
                victim.process().stop();
                System.out.println(done);
                return run.audit() ? 0 : 1;
            }
        }
    }

    private record Run(Random random, SmallDisk disk, Broker broker, Victim victim, List<NumberedSender> senders) {
        void inflict(Fault fault) throws IOException, InterruptedException {
            pause(0, 400);
            switch (fault) {
                case KILL -> victim.killAndStart();
                case STOP -> victim.stopAndStart();
                case RELOAD -> victim.reload();
                case CUT_CONNECTIONS -> senders.forEach(NumberedSender::cut);
                case FULL_DISK -> {
                    disk.fill();
                    meanwhile(Fault.KILL, Fault.CUT_CONNECTIONS);
                    disk.free();
                }
                case FROZEN_BROKER -> {
                    broker.freeze();
                    meanwhile(Fault.KILL, Fault.STOP, Fault.RELOAD);
                    broker.thaw();
                }
                case RESTARTED_BROKER -> {
                    broker.process().kill();
                    meanwhile(Fault.KILL, Fault.STOP, Fault.RELOAD);
                    broker.start();
                }
                case DAMAGED_SEGMENT -> {
                    broker.freeze();
                    pause(500, 1000);
                    victim.killDamageAndStart();
                    broker.thaw();
                    victim.countDamage(settle());
                }
            }
        }

        /** Lets some time pass, and half of the time a second fault strike. */
        private void meanwhile(Fault... possible) throws IOException, InterruptedException {
            pause(300, 1000);
            if (random.nextBoolean()) {
                inflict(possible[random.nextInt(possible.length)]);
            }
        }

        private void pause(int fromMillis, int toMillis) throws InterruptedException {
            Thread.sleep(random.nextInt(fromMillis, toMillis));
        }

        void awaitProgress() {
            for (NumberedSender sender : senders) {
                int before = sender.acknowledged();
                victim.process().await("an acknowledgement", () -> sender.acknowledged() > before);
            }
        }

        /** Rests the senders until all is delivered, and the file output has taken just what the input received. */
        Counters settle() throws IOException {
            senders.forEach(sender -> sender.rest(true));
            victim.process().await("the counters to balance", () -> {
                Counters now = Counters.of(victim.process());
                return now.isBalanced()
                        && now.sum("records_received_total") == now.sum("records_delivered_total", "files");
            });
            Counters counters = Counters.of(victim.process());
            senders.forEach(sender -> sender.rest(false));
            return counters;
        }

        boolean audit() throws IOException {
            Sightings inFiles = new Sightings();
            AtomicLong torn = new AtomicLong();
            try (Stream<Path> files = Files.list(disk.folder().resolve("out"))) {
                for (Path file : files.toList()) {
                    try (InputStream raw = Files.newInputStream(file);
                            InputStream in = file.toString().endsWith(".zst") ? new ZstdInputStream(raw) : raw) {
                        new String(in.readAllBytes(), UTF_8).lines().forEach(line -> {
                            inFiles.scan(line);
                            torn.addAndGet(line.lastIndexOf("{\"timestamp\"") == 0 && line.endsWith("~\"}") ? 0 : 1);
                        });
                    }
                }
            }
            Sightings inKafka = new Sightings();
            broker.consume(Victim.TOPIC, record -> inKafka.scan(new String(record.value(), UTF_8)));
            int missingInFiles = inFiles.missingOf(senders).cardinality();
            BitSet missing = inKafka.missingOf(senders);
            int missingInKafka = missing.cardinality();
            missing.andNot(victim.damaged());
            System.out.printf(
                    "Acknowledged: %,d records%n",
                    senders.stream().mapToLong(NumberedSender::acknowledged).sum());
            System.out.printf(
                    "Files: %,d missing, %,d repeated, %,d torn lines%n",
                    missingInFiles, inFiles.repeats(), torn.get());
            System.out.printf(
                    "Kafka: %,d missing, %,d of them outside the damaged chunks; %,d repeated%n",
                    missingInKafka, missing.cardinality(), inKafka.repeats());
            System.out.printf(
                    "Damaged chunks: %,d records, and logboom counted %,d%n",
                    victim.damaged().cardinality(), victim.damagedByCounter());
            return missingInFiles == 0 && missing.isEmpty() && victim.damagedByCounter() >= missingInKafka;
        }
    }
}
