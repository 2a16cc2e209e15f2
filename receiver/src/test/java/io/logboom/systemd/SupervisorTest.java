package io.logboom.systemd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.logboom.testbed.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SupervisorTest {
    @TempDir
    Path folder;

    private String path;

    @BeforeEach
    void needsPython() {
        assumeTrue(Programs.canUse("python3"));
        path = folder.resolve("notify").toString();
    }

    @ParameterizedTest(name = "abstract: {0}")
    @ValueSource(booleans = {false, true})
    void eachChangeOfStateIsOneDatagramAndStoppingIsTheLast(boolean isAbstract) throws IOException {
        String address = isAbstract ? "@logboom-" + UUID.randomUUID() : path;
        try (FakeSystemd systemd = new FakeSystemd(folder, address);
                Supervisor supervisor = new Supervisor(Map.of("NOTIFY_SOCKET", address))) {
            supervisor.ready(() -> true);
            supervisor.reloading();
            supervisor.reloaded(false);
            supervisor.stopping();
            supervisor.reloaded(true);
            new NotifySocket(address).send("END");

            systemd.awaitMessage("END");
            assertThat(systemd.messages())
                    .map(message -> message.replaceAll("USEC=\\d+$", "USEC=N"))
                    .containsExactly(
                            "READY=1|STATUS=Receiving",
                            "RELOADING=1|STATUS=Reloading|MONOTONIC_USEC=N",
                            "READY=1|STATUS=Receiving with the previous config: the last reload was refused",
                            "STOPPING=1|STATUS=Saving what has been received",
                            "END");
        }
    }

    @Test
    void theWatchdogIsFedOnlyWhileThePipelineIsAlive() throws IOException {
        AtomicInteger looks = new AtomicInteger();
        try (FakeSystemd systemd = new FakeSystemd(folder, path);
                Supervisor supervisor = new Supervisor(Map.of("NOTIFY_SOCKET", path, "WATCHDOG_USEC", "100000"))) {
            supervisor.ready(() -> looks.incrementAndGet() <= 3);
            systemd.await("looks at the stalled pipeline", () -> looks.get() >= 6);
            supervisor.stopping();

            systemd.awaitMessage("STOPPING=1");
            assertThat(systemd.messages()).filteredOn("WATCHDOG=1"::equals).hasSize(3);
        }
    }

    @ParameterizedTest
    @CsvSource({"1000, 0", "0,", "soon,", "-5,"})
    void aWatchdogThatIsOffOrAnothersIsNotFed(String micros, String pid) throws IOException {
        String owner = pid == null ? Long.toString(ProcessHandle.current().pid()) : pid;
        try (FakeSystemd systemd = new FakeSystemd(folder, path);
                Supervisor supervisor =
                        new Supervisor(Map.of("NOTIFY_SOCKET", path, "WATCHDOG_USEC", micros, "WATCHDOG_PID", owner))) {
            supervisor.ready(() -> true);
            systemd.awaitMessage("READY=1");
            supervisor.stopping();

            systemd.awaitMessage("STOPPING=1");
            assertThat(systemd.messages()).hasSize(2);
        }
    }

    @Test
    void aSocketThatIsMissingForAWhileIsFoundAgain() throws IOException {
        try (Supervisor supervisor = new Supervisor(Map.of("NOTIFY_SOCKET", path))) {
            supervisor.ready(() -> true);
            try (FakeSystemd systemd = new FakeSystemd(folder, path)) {
                supervisor.stopping();

                systemd.awaitMessage("STOPPING=1");
                assertThat(systemd.messages()).hasSize(1);
            }
        }
    }
}
