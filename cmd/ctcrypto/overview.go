package main

import (
	"fmt"
	"strings"

	"github.com/ctcrypto/ctcrypto/cmd/ctcrypto/internal/speed"
	"github.com/ctcrypto/ctcrypto/testvectors"
)

// overview is the command without arguments. It shows the self-test's report
// only on a failure, and then times nothing.
func overview(c console) error {
	var report strings.Builder
	counts, err := testvectors.Run(&report)
	if err != nil {
		return err
	}
	if counts.Failed > 0 {
		fmt.Fprint(c.out, report.String())
	}
	fmt.Fprintf(c.out, "self-test: %v\n\n", counts)
	printInfo(c.out)
	if counts.Failed > 0 {
		return errReported
	}
	fmt.Fprintln(c.out)
	if err := timeRows(c, speed.Headline(), "", newTable); err != nil {
		return err
	}
	fmt.Fprintln(c.out, `"ctcrypto speed" has all the rows, and can time OpenSSL too.`)
	fmt.Fprintln(c.out, `"ctcrypto timing" measures whether time depends on secrets.`)
	return nil
}
