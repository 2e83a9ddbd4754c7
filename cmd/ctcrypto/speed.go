package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"

	"github.com/ctcrypto/ctcrypto/cmd/ctcrypto/internal/speed"
)

const speedHelp = `Usage: ctcrypto speed [-run REGEXP] [-openssl PATH] [-tsv]

Times the library beside Go (the standard library or x/crypto) on one core.
The sides take turns in short slices and the best slice of each is kept, so
that other load on the machine matters little. Progress goes to standard error.

A row NAME/N handles N bytes under a key that is already set up. For an AEAD
it seals, and NAME-open/N opens, with 13 bytes of additional data. NAME-key
sets a key up. The curves' rows use a key that is already parsed, and a 32-byte
digest or message; NAME-keygen makes a private key and its public half.
ML-KEM's encapsulation also parses the peer's key.

`

func speedCommand(flags *flag.FlagSet) func(console) error {
	pattern := regexp.MustCompile("")
	flags.Func("run", "time only the rows whose names match `REGEXP`, such as 'GCM/16384'", func(s string) (err error) {
		pattern, err = regexp.Compile(s)
		return err
	})
	var openssl string
	flags.Func("openssl", "also time the openssl command at `PATH`, on the rows where its own\nbenchmark does nearly the same work", func(s string) (err error) {
		openssl, err = exec.LookPath(s)
		return err
	})
	tsv := flags.Bool("tsv", false, "print only rows, tab-separated: name, then ours, Go and OpenSSL in\nnanoseconds an operation, or - for none")

	return func(c console) error {
		rows := slices.DeleteFunc(speed.Rows(), func(r speed.Row) bool { return !pattern.MatchString(r.Name) })
		if len(rows) == 0 {
			return usageError(fmt.Sprintf("speed: -run %q matches no row; rows have names like %s", pattern, speed.Rows()[0].Name))
		}
		if *tsv {
			return timeRows(c, rows, openssl, newTSV)
		}
		return timeRows(c, rows, openssl, newTable)
	}
}

// timeRows prints each row as soon as it is measured.
func timeRows(c console, rows []speed.Row, opensslPath string, newLayout func([]speed.Row, *speed.OpenSSL) layout) error {
	var openssl *speed.OpenSSL
	if opensslPath != "" {
		var err error
		if openssl, err = speed.FindOpenSSL(opensslPath); err != nil {
			return fmt.Errorf("speed: -openssl %s: %w", opensslPath, err)
		}
	}
	layout := newLayout(rows, openssl)
	fmt.Fprint(c.out, layout.header)
	for i, row := range rows {
		erase := showProgress(c.err, fmt.Sprintf("timing %s (%d of %d)", row.Name, i+1, len(rows)))
		result, err := speed.Measure(row, openssl)
		erase()
		if err != nil {
			return fmt.Errorf("speed: %s: %w", row.Name, err)
		}
		if _, err := fmt.Fprintln(c.out, layout.line(row, result)); err != nil {
			return err
		}
	}
	fmt.Fprint(c.out, layout.footer)
	return nil
}

// showProgress writes a line, which on a terminal lasts only until erase.
func showProgress(w io.Writer, text string) (erase func()) {
	if f, ok := w.(*os.File); ok {
		if info, err := f.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
			fmt.Fprint(w, text)
			return func() { fmt.Fprintf(w, "\r%*s\r", len(text), "") }
		}
	}
	fmt.Fprintln(w, text)
	return func() {}
}
