package dripstone;

import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;

/**
 * Runs a solution once for each job on standard input, with its classes loaded afresh each time.
 * repair/jobs.rs describes the jobs and the reports. Arguments: the folder of classes, and the main
 * one.
 */
public final class Many {
  public static int edit;
  private static long fuel;
  private static long ticks;
  private static int stuck;
  private static boolean hasFailed;
  private static final long[] entered = new long[1 << 16];
  private static final BitSet reached = new BitSet();
  private static final Map<String, byte[]> classes = new HashMap<>();

  @SuppressWarnings("serial")
  private static final class Ended extends Error {
    Ended() {
      super(null, null, false, false);
    }
  }

  public static void enter(int loop) {
    entered[loop] = ticks + 1;
  }

  public static void tick(int body) {
    reached.set(body);
    if (++ticks <= fuel)
      return;
    if (stuck == 0 && entered[body] != 0 && ticks - entered[body] > fuel / 2)
      stuck = body;
    if (stuck != 0 || ticks > 2 * fuel)
      exit(1);
  }

  /** It stands in for System.exit. */
  public static void exit(int status) {
    hasFailed |= status != 0;
    throw new Ended();
  }

  private static ClassLoader freshLoader(Path folder) {
    return new ClassLoader(Many.class.getClassLoader().getParent()) {
      @Override
      protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (name.equals(Many.class.getName()))
          return Many.class;
        try {
          Path file = folder.resolve(name.replace('.', '/') + ".class");
          if (!classes.containsKey(name))
            classes.put(name, Files.readAllBytes(file));
        } catch (IOException error) {
          throw new ClassNotFoundException(name);
        }
        return defineClass(name, classes.get(name), 0, classes.get(name).length);
      }
    };
  }

  private static void run(Path folder, String mainClass) throws InterruptedException {
    try {
      Class<?> loaded = freshLoader(folder).loadClass(mainClass);
      java.lang.reflect.Method main = loaded.getDeclaredMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) new String[0]);
    } catch (Throwable error) {
      hasFailed |= !(error.getCause() instanceof Ended);
    }
    Thread[] threads = new Thread[8];
    for (Thread thread : Arrays.copyOf(threads, Thread.enumerate(threads))) {
      if (thread != Thread.currentThread() && !thread.isDaemon())
        thread.join();
    }
  }

  private static String line(InputStream jobs) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next; (next = jobs.read()) != '\n' && next >= 0;) line.write(next);
    return new String(line.toByteArray(), StandardCharsets.UTF_8);
  }

  public static void main(String[] arguments) throws Exception {
    DataInputStream jobs = new DataInputStream(System.in);
    PrintStream reports = System.out;
    String[] names = new String[Integer.parseInt(line(jobs))];
    for (int i = 0; i < names.length; i++) names[i] = line(jobs);
    byte[] input = {};
    for (String header; !(header = line(jobs)).isEmpty();) {
      String[] numbers = header.split(" ");
      edit = Integer.parseInt(numbers[0]);
      fuel = Long.parseLong(numbers[1]);
      if (!numbers[2].equals("0")) {
        jobs.readFully(input = new byte[Integer.parseInt(numbers[2])]);
        for (String name : names) {
          if (!Files.isDirectory(Paths.get(name)))
            Files.write(Paths.get(name), input);
        }
      }
      ticks = stuck = 0;
      hasFailed = false;
      reached.clear();
      ByteArrayOutputStream output = new ByteArrayOutputStream();
      System.setIn(new ByteArrayInputStream(input));
      System.setOut(new PrintStream(output, false, "UTF-8"));
      run(Paths.get(arguments[0]), arguments[1]);
      output.writeTo(reports);
      StringBuilder report = new StringBuilder("\n@dripstone ").append(hasFailed ? 1 : 0);
      report.append(' ').append(ticks).append(' ').append(stuck);
      for (int body = 0; (body = reached.nextSetBit(body + 1)) >= 0;)
        report.append(' ').append(body);
      reports.print(report.append('\n'));
      reports.flush();
    }
  }
}
