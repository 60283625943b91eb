package dev.verbscope.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.verbscope.model.timeline.Source;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final Pattern TEST_CODE = Pattern.compile("[/-]test(-classes)?/|-tests\\.jar");
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(
                    location -> !TEST_CODE.matcher(location.asURI().toString()).find())
            .importPackages("dev.verbscope");

    private static void forbid(String from, String... to) {
        noClasses()
                .that()
                .resideInAPackage(from)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(to)
                .allowEmptyShould(true)
                .check(SOURCE);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.verbscope.(**)").should().beFreeOfCycles().check(SOURCE);
    }

    @Test
    void theModelKnowsNoSourceNoWindowAndNoNativeCode() {
        forbid("dev.verbscope.model..", "dev.verbscope.backends..", "dev.verbscope.app..", "javafx..");
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.verbscope.backends.live..")
                .should()
                .dependOnClassesThat()
                .haveFullyQualifiedName("java.lang.foreign.Linker")
                .check(SOURCE);
    }

    @Test
    void backendsStandApartExceptThatLiveMayUseCapturesParsers() {
        forbid("dev.verbscope.backends..", "dev.verbscope.app..", "javafx..");
        forbid("..backends.sim..", "..backends.live..", "..backends.capture..");
        forbid("..backends.capture..", "..backends.live..", "..backends.sim..");
        forbid("..backends.live..", "..backends.sim..");
    }

    @Test
    void commandsNeverLoadJavaFx() {
        forbid("..app.cli..", "javafx..", "..app.workbench..", "..app.views..");
        forbid("..app.open..", "javafx..", "..app.workbench..", "..app.views..");
    }

    @Test
    void viewsKnowNeitherTheirSourceNorEachOther() {
        forbid("..app.views..", "dev.verbscope.backends..");
        for (String kind : List.of("origin", "recorded", "detail")) {
            noClasses()
                    .that()
                    .resideInAPackage("..app.views..")
                    .should()
                    .callMethod(Source.class, kind)
                    .check(SOURCE);
        }
        slices().matching("..app.views.(*)..")
                .should()
                .notDependOnEachOther()
                .allowEmptyShould(true)
                .check(SOURCE);
    }

    @Test
    void nothingListensOnAPort() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\..*(ServerSocket|DatagramSocket|DatagramChannel).*")
                .check(SOURCE);
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(SOURCE.stream().map(JavaClass::getPackage).distinct())
                .isNotEmpty()
                .allMatch(each -> each.isAnnotatedWith(NullMarked.class), "is @NullMarked");
    }
}
