package judge_driver;

import java.io.*;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.*;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps the JVM, and loads a program's classes afresh for each case: `Resident CLASSES` and then
 * the driver's arguments. `process/resident/connection.rs` has the protocol.
 */
public final class Resident extends ClassLoader {
    private static final Map<String, byte[]> CLASS_FILES = new ConcurrentHashMap<>();
    private static String folder;
    private static volatile Integer exitCode;

    private Resident() {
        super(getSystemClassLoader().getParent());
    }

    public static void main(String[] all) throws Throwable {
        folder = all[0];
        String[] arguments = Arrays.copyOfRange(all, 1, all.length);
        int kept = arguments.length - Integer.parseInt(System.getenv("JUDGE_RESIDENT"));
        DataInputStream orders = new DataInputStream(new BufferedInputStream(new FileInputStream("/dev/fd/5")));
        OutputStream reports = new FileOutputStream("/dev/fd/6");
        Driver driver = new Driver();
        Driver.dieOfHugeFiles();
        Properties properties = System.getProperties();
        Locale locale = Locale.getDefault();
        OutputStream out = new Lent(FileDescriptor.out), err = new Lent(FileDescriptor.err);
        InputStream in = new FileInputStream(FileDescriptor.in) {
            @Override
            public void close() {}
        };
        report(reports, 0, 0);
        while (true) {
            byte[] order = new byte[Integer.reverseBytes(orders.readInt())];
            orders.readFully(order);
            String[] words = new String(order, StandardCharsets.UTF_8).split("\0", -1);
            System.arraycopy(words, 0, arguments, kept, arguments.length - kept);
            long started = System.nanoTime();
            exitCode = null;
            System.setProperties((Properties) properties.clone());
            Locale.setDefault(locale);
            System.setIn(new BufferedInputStream(in));
            System.setOut(new PrintStream(new BufferedOutputStream(out), true, "UTF-8"));
            System.setErr(new PrintStream(new BufferedOutputStream(err), true, "UTF-8"));
            runCase(driver, arguments);
            if (!FileDescriptor.in.valid() || !FileDescriptor.out.valid()) Runtime.getRuntime().halt(0);
            report(reports, exitCode == null ? 0 : exitCode & 255, (System.nanoTime() - started) / 1000);
        }
    }

    /** Ends the JVM if a thread stays behind that would not keep a fresh one alive. */
    private static void runCase(Driver driver, String[] arguments) throws InterruptedException {
        Thread main = new Thread(Cases.GROUP, () -> {
            try {
                driver.run(arguments, Thread.currentThread().getContextClassLoader());
            } catch (Throwable thrown) {
                Cases.GROUP.uncaughtException(null, thrown);
            }
        }, "main");
        main.setContextClassLoader(new Resident());
        main.start();
        for (Thread[] left = {main}; left[0] != null; Cases.GROUP.enumerate(left)) {
            boolean isAwaited = left[0] == main || !left[0].isDaemon() && arguments[0].equals("main");
            if (!isAwaited) Runtime.getRuntime().halt(0);
            left[0].join();
            left[0] = null;
        }
    }

    private static void report(OutputStream reports, long code, long microseconds) throws IOException {
        ByteBuffer words = ByteBuffer.allocate(24).order(ByteOrder.LITTLE_ENDIAN);
        reports.write(words.putLong(code).putLong(microseconds).array());
    }

    /** Takes the place of `System.exit`. */
    public static void exit(int code) {
        if (exitCode == null) exitCode = code;
        throw new Error("exit");
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (name.equals(Resident.class.getName())) return Resident.class;
        try {
            if (!CLASS_FILES.containsKey(name)) {
                byte[] stored = Files.readAllBytes(Paths.get(folder, name.replace('.', '/') + ".class"));
                CLASS_FILES.put(name, withOwnExit(stored));
            }
        } catch (IOException missing) {
            throw new ClassNotFoundException(name);
        }
        byte[] bytes = CLASS_FILES.get(name);
        return defineClass(name, bytes, 0, bytes.length);
    }

    /** Adds this class to a class file's constants, and points `System.exit` at it. */
    private static byte[] withOwnExit(byte[] file) throws IOException {
        final int text = 1, type = 7, method = 10;
        final int[] sizes = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
        ByteBuffer bytes = ByteBuffer.wrap(file);
        int count = bytes.getChar(8), end = 10;
        int[] starts = new int[count];
        String[] texts = new String[count];
        for (int index = 1; index < count; index++) {
            int tag = file[end], size = tag == text ? 2 + bytes.getChar(end + 1) : sizes[tag];
            starts[index] = end + 1;
            if (tag == text) texts[index] = new String(file, end + 3, size - 2, StandardCharsets.ISO_8859_1);
            end += 1 + size;
            // A long or a double takes two places.
            if (tag != text && size == 8) index++;
        }
        for (int start : starts) {
            if (start == 0 || file[start - 1] != method) continue;
            String owner = texts[bytes.getChar(starts[bytes.getChar(start)])];
            String name = texts[bytes.getChar(starts[bytes.getChar(start + 2)])];
            if (owner.equals("java/lang/System") && name.equals("exit")) bytes.putChar(start, (char) (count + 1));
        }
        bytes.putChar(8, (char) (count + 2));
        ByteArrayOutputStream changed = new ByteArrayOutputStream();
        DataOutputStream output = new DataOutputStream(changed);
        output.write(file, 0, end);
        output.write(text);
        output.writeUTF("judge_driver/Resident");
        output.write(type);
        output.writeChar(count);
        output.write(file, end, file.length - end);
        return changed.toByteArray();
    }

    /** The threads of a case. */
    private static final class Cases extends ThreadGroup {
        static final Cases GROUP = new Cases();

        private Cases() {
            super("main");
        }

        @Override
        public void uncaughtException(Thread thread, Throwable thrown) {
            if (exitCode == null) exitCode = 255;
        }
    }

    /** An output that a case cannot close, and that takes nothing after its exit. */
    private static final class Lent extends FilterOutputStream {
        Lent(FileDescriptor descriptor) {
            super(new FileOutputStream(descriptor));
        }

        @Override
        public void write(byte[] bytes, int start, int length) throws IOException {
            if (exitCode == null) out.write(bytes, start, length);
        }

        @Override
        public void close() {}
    }
}
