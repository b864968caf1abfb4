package dev.deliverysdk;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("testkit"))
          .importPackages("dev.deliverysdk");

  /** The root package holds both the client, which uses all, and the errors, which all use. */
  private static final class Layers implements SliceAssignment {
    @Override
    public SliceIdentifier getIdentifierOf(JavaClass type) {
      boolean client =
          type.getName()
              .matches(
                  "dev\\.deliverysdk\\.((Default)?DeliveryClient|Chain|ClientSettings|PageSpliterator).*");
      return SliceIdentifier.of(client ? "client" : type.getPackageName());
    }

    @Override
    public String getDescription() {
      return "packages";
    }
  }

  /** Each class of the engine, with those nested in it. */
  private static final class EngineClasses implements SliceAssignment {
    @Override
    public SliceIdentifier getIdentifierOf(JavaClass type) {
      return type.getPackageName().matches(".*\\.internal\\.(engine|cache|http)")
          ? SliceIdentifier.of(type.getName().replaceFirst("\\$.*", ""))
          : SliceIdentifier.ignore();
    }

    @Override
    public String getDescription() {
      return "classes";
    }
  }

  @Test
  void packageDependenciesRunOneWay() {
    slices().assignedFrom(new Layers()).should().beFreeOfCycles().check(MAIN);
  }

  @Test
  void noTwoClassesOfTheEngineDependOnEachOther() {
    slices().assignedFrom(new EngineClasses()).should().beFreeOfCycles().check(MAIN);
  }

  @Test
  void noPublicTypeExtendsAnInternalOne() {
    assertThat(MAIN.stream().filter(ArchitectureTest::isApi))
        .isNotEmpty()
        .allSatisfy(
            type ->
                assertThat(type.getAllClassesSelfIsAssignableTo())
                    .noneMatch(
                        parent -> parent.getPackageName().startsWith("dev.deliverysdk.internal")));
  }

  @Test
  void publicSignaturesShowNoLibraryButFailsafe() {
    List<JavaMember> api =
        MAIN.stream()
            .filter(ArchitectureTest::isApi)
            .flatMap(type -> type.getMembers().stream())
            .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
            .toList();

    assertThat(api)
        .isNotEmpty()
        .allSatisfy(
            member ->
                assertThat(member.getAllInvolvedRawTypes())
                    .extracting(type -> type.getBaseComponentType().getName())
                    .allMatch(
                        name ->
                            name.matches(
                                "[a-z]+|java\\..*|javax\\..*|dev\\.failsafe\\..*|dev\\.deliverysdk\\.(?!internal).*")));
  }

  private static boolean isApi(JavaClass type) {
    return type.getModifiers().contains(JavaModifier.PUBLIC)
        && !type.getPackageName().contains(".internal")
        && type.getEnclosingClass().map(ArchitectureTest::isApi).orElse(true);
  }
}
