// {{title}}
// {{url}}

import java.io.PrintWriter
import java.util.StringTokenizer

val input = System.`in`.bufferedReader()
// println sends its line at once.
val output = PrintWriter(System.out.buffered(), true)
var line = StringTokenizer("")

fun next(): String {
    while (!line.hasMoreTokens()) {
        line = StringTokenizer(input.readLine())
    }
    return line.nextToken()
}

fun main() {
    // val n = next().toLong()
    // output.println(n)
    output.flush()
}
