import dev.deliverysdk.testkit.Fault;
import dev.deliverysdk.testkit.LocalDeliveryApi;
import dev.deliverysdk.testkit.TestItem;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Objects;

/** Drives an instance of the released version and one of this version, which share one Redis. */
public class SideBySide {
  record Remote(PrintWriter commands, BufferedReader answers) {
    static Remote start(String classPath, LocalDeliveryApi api, String redis) throws IOException {
      Process process =
          new ProcessBuilder("java", "-cp", classPath, "Instance", api.baseUrl().toString(), api.environmentId(), redis)
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      return new Remote(new PrintWriter(process.outputWriter(), true), process.inputReader());
    }

    String ask(String command) throws IOException {
      commands.println(command);
      return answers.readLine();
    }

    void expect(String command, String answer) throws IOException {
      String actual = ask(command);
      if (!Objects.equals(actual, answer)) {
        throw new AssertionError(command + " gave " + actual + ", not " + answer);
      }
    }

    void await(String command, String answer) throws IOException, InterruptedException {
      for (int i = 0; i < 300 && !answer.equals(ask(command)); i++) {
        Thread.sleep(100);
      }
      expect(command, answer);
    }
  }

  public static void main(String[] args) throws Exception {
    try (LocalDeliveryApi api = LocalDeliveryApi.builder().start()) {
      Remote released = Remote.start(args[0], api, args[2]);
      Remote current = Remote.start(args[1], api, args[2]);
      for (Remote[] pair : new Remote[][] {{released, current}, {current, released}}) {
        Remote writer = pair[0];
        Remote reader = pair[1];
        String item = writer == released ? "first" : "second";
        writer.await("connected", "true");
        reader.await("connected", "true");

        // Each reads what the other stored.
        api.publish(TestItem.of("note", item).text("title", "old"));
        writer.expect("read " + item, "old");
        writer.expect("published unrelated", "done");
        api.faults().always(Fault.status(400));
        reader.expect("read " + item, "old");
        api.faults().clear();

        // Each hears of the other's edits.
        api.publish(TestItem.of("note", item).text("title", "new"));
        writer.expect("published " + item, "done");
        reader.await("read " + item, "new");

        // Neither shows an item that the other knows to be gone, even in an outage.
        api.unpublish(item);
        api.faults().always(Fault.status(400));
        writer.expect("unpublished " + item, "done");
        reader.await("read " + item, "400");
        api.faults().clear();
      }
      released.commands.close();
      current.commands.close();
    }
    System.out.println("The released version and this one work side by side on one Redis");
  }
}
