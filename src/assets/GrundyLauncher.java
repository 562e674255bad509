import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/**
 * `CLASS ARGUMENT...` runs a class so that an uncaught exception in any thread is a crash.
 * `--mains CLASS...` prints those of the classes that can be run.
 */
final class GrundyLauncher implements Thread.UncaughtExceptionHandler {
    public static void main(String[] words) throws Throwable {
        String[] arguments = Arrays.copyOfRange(words, 1, words.length);
        if (words[0].equals("--mains")) {
            for (String name : arguments) {
                if (mainOf(load(name)) != null) {
                    System.out.println(name);
                }
            }
            return;
        }
        Thread.setDefaultUncaughtExceptionHandler(new GrundyLauncher());
        Class<?> type = load(words[0]);
        Method main = mainOf(type);
        main.setAccessible(true);
        try {
            Object owner = Modifier.isStatic(main.getModifiers()) ? null : instanceOf(type);
            main.invoke(owner, main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
        } catch (InvocationTargetException failure) {
            throw failure.getCause();
        }
    }

    @Override
    public void uncaughtException(Thread thread, Throwable failure) {
        try {
            System.err.print("Exception in thread \"");
            System.err.print(thread.getName());
            System.err.print("\" ");
            failure.printStackTrace();
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    private static Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name, false, GrundyLauncher.class.getClassLoader());
    }

    private static Object instanceOf(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    /** The method that this version of `java` would start, or null. */
    private static Method mainOf(Class<?> type) {
        for (Method method : type.getMethods()) {
            boolean takesWords = Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class});
            if (method.getName().equals("main") && takesWords && Modifier.isStatic(method.getModifiers())) {
                return method;
            }
        }
        // From Java 25, it need not be public or static, nor take arguments.
        if (Double.parseDouble(System.getProperty("java.specification.version")) >= 25) {
            for (Method method : type.getDeclaredMethods()) {
                boolean isPrivate = Modifier.isPrivate(method.getModifiers());
                if (method.getName().equals("main") && method.getParameterCount() <= 1 && !isPrivate) {
                    return method;
                }
            }
        }
        return null;
    }
}
