package dev.deliverysdk.docs;

import static java.util.stream.Collectors.joining;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * A block as a class. It extends the class of the block before it, and so sees that one's
 * declarations and may hide them. Nothing added before the code takes a line, so that the
 * compiler's line numbers are the block's.
 */
final class Example extends SimpleJavaFileObject {
  private static final Pattern IMPORT = Pattern.compile("(?m)^[ \\t]*import [\\w.* ]+;");
  private static final Pattern PACKAGE = Pattern.compile("(?m)^[ \\t]*package [\\w.]+;");

  private final Block block;
  private final String source;

  private Example(Block block, String name, String source) {
    super(URI.create("string:///" + name + ".java"), Kind.SOURCE);
    this.block = block;
    this.source = source;
  }

  static Example of(Block block, String name, String parent, String usualImports)
      throws IOException {
    String ownImports =
        IMPORT.matcher(block.code()).results().map(MatchResult::group).collect(joining());
    String code = PACKAGE.matcher(IMPORT.matcher(block.code()).replaceAll("")).replaceAll("");
    // A reader copies a whole program as it stands, so its own imports must suffice.
    boolean wholeProgram = !ownImports.isEmpty() && code.contains("static void main(");
    String head =
        ownImports + (wholeProgram ? "" : usualImports) + "class " + name + " extends " + parent;

    Parsed members = Parsed.of(new Example(block, name, head + "{" + code + "}"));
    if (members.wellFormed() && !members.all().stream().allMatch(Example::couldBeLocal)) {
      return new Example(block, name, members.withStaticClasses());
    }
    String method = head + "{ void example() throws Throwable {" + code + "}";
    Parsed statements = Parsed.of(new Example(block, name, method + "}"));
    return new Example(block, name, method + statements.localsAsMembers() + "}");
  }

  /** The page and its line, for a line of the source. */
  String locate(long line) {
    return block.page() + ":" + (block.line() + Math.min(line - 1, block.code().lines().count()));
  }

  @Override
  public String getCharContent(boolean ignoreEncodingErrors) {
    return source;
  }

  private static boolean couldBeLocal(Tree member) {
    return member instanceof VariableTree variable && variable.getModifiers().toString().isEmpty();
  }

  private record Parsed(
      String source, CompilationUnitTree unit, SourcePositions positions, boolean wellFormed) {
    static Parsed of(Example example) throws IOException {
      DiagnosticCollector<JavaFileObject> errors = new DiagnosticCollector<>();
      JavacTask task =
          (JavacTask)
              ToolProvider.getSystemJavaCompiler()
                  .getTask(null, null, errors, List.of("-proc:none"), null, List.of(example));
      CompilationUnitTree unit = task.parse().iterator().next();
      return new Parsed(
          example.source,
          unit,
          Trees.instance(task).getSourcePositions(),
          errors.getDiagnostics().isEmpty());
    }

    List<? extends Tree> all() {
      return ((ClassTree) unit.getTypeDecls().get(0)).getMembers();
    }

    /** Lets nested classes behave as the top-level ones that the page shows. */
    String withStaticClasses() {
      StringBuilder changed = new StringBuilder(source);
      for (int i = all().size() - 1; i >= 0; i--) {
        if (all().get(i) instanceof ClassTree type
            && !type.getModifiers().getFlags().contains(Modifier.STATIC)) {
          changed.insert((int) positions.getStartPosition(unit, type), "static ");
        }
      }
      return changed.toString();
    }

    /**
     * Copies the statements' types and explicitly typed variables to where later blocks see them.
     */
    String localsAsMembers() {
      if (!wellFormed) {
        return "";
      }
      StringBuilder members = new StringBuilder();
      for (Tree statement : ((MethodTree) all().get(0)).getBody().getStatements()) {
        if (statement instanceof VariableTree variable && isTyped(variable)) {
          members.append("static " + variable.getType() + " " + variable.getName() + ";");
        } else if (statement instanceof ClassTree && statement.getKind() != Tree.Kind.CLASS) {
          members.append(
              source,
              (int) positions.getStartPosition(unit, statement),
              (int) positions.getEndPosition(unit, statement));
        }
      }
      return members.toString();
    }

    private static boolean isTyped(VariableTree variable) {
      return variable.getType() != null && !variable.getType().toString().equals("var");
    }
  }
}
