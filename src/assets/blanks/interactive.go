// {{title}}
// {{url}}

package main

import (
	"bufio"
	"fmt"
	"os"
)

var in = bufio.NewReader(os.Stdin)

// With no buffer, each query is sent at once.
var out = os.Stdout

func main() {
	var n int
	fmt.Fscan(in, &n)
	// fmt.Fprintln(out, "?", n)
}
