// {{title}}
// {{url}}

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

public class Program {
    static readonly StreamWriter Output = new StreamWriter(Console.OpenStandardOutput()) { AutoFlush = true };
    static readonly Queue<string> Tokens = new Queue<string>();

    static string Next() {
        while (Tokens.Count == 0) {
            foreach (var token in Console.ReadLine().Split((char[])null, StringSplitOptions.RemoveEmptyEntries)) {
                Tokens.Enqueue(token);
            }
        }
        return Tokens.Dequeue();
    }

    public static void Main() {
        // var n = long.Parse(Next());
        // Output.WriteLine(n);
        Output.Flush();
    }
}
