// {{title}}
// {{url}}

import java.io.*;
import java.util.*;

public class Main {
    static BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    static PrintWriter out = new PrintWriter(new BufferedOutputStream(System.out), false);
    static StringTokenizer line = new StringTokenizer("");

    static String next() throws IOException {
        while (!line.hasMoreTokens()) {
            line = new StringTokenizer(in.readLine());
        }
        return line.nextToken();
    }

    public static void main(String[] args) throws IOException {
        // long n = Long.parseLong(next());
        // out.println(n);
        out.flush();
    }
}
