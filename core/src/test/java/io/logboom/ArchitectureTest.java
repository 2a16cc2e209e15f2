package io.logboom;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CORE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.logboom");

    @Test
    void coreUsesOnlyNettysBuffersAndTheRegexEngine() {
        classes()
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "",
                        "io.logboom..",
                        "java..",
                        "io.netty.buffer..",
                        "io.netty.util",
                        "io.netty.util.collection",
                        "org.safere..",
                        "org.jspecify..")
                .check(CORE);
    }

    @Test
    void coreHasNoSocketsThreadsOrFiles() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.nio\\.(file|channels)\\..*|java\\.io\\..*File.*|java\\.net\\..*Socket.*"
                        + "|java\\.lang\\.Thread|java\\.util\\.Timer|java\\.util\\.concurrent\\..*(Executor|Future).*")
                .check(CORE);
    }

    @Test
    void timeIsPassedIn() {
        noClasses()
                .should()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(Instant.class, "now")
                .check(CORE);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("io.logboom.(*)..").should().beFreeOfCycles().check(CORE);
    }
}
