// Command ctcrypto shows how the library does on this machine: which code
// paths it uses, whether they give the known answers, how fast they are, and
// whether their time depends on secrets.
// It is one static binary, to carry to a target. Run "ctcrypto help".
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
)

const usage = `ctcrypto tests and times the ctcrypto library on this machine.

Usage:

  ctcrypto            self-test, the code paths in use and a short speed table
  ctcrypto info       the processor's features and the code paths in use
  ctcrypto selftest [-vectors DIR]
                      check known answers on every code path
  ctcrypto speed [-run REGEXP] [-openssl PATH] [-tsv]
                      time the library beside Go and OpenSSL
  ctcrypto timing [-run REGEXP] [-samples N] [-time DURATION]
                      measure whether time depends on secrets
  ctcrypto help [COMMAND]

GODEBUG=cpu.avx512f=off, cpu.avx2=off, cpu.aes=off or cpu.all=off steps down
to a lower code path, as it does for Go itself. So does cpu.ssse3=off on 386,
and cpu.neon=off on 32-bit ARM.

The exit status is 0 for success, 1 for a failure and 2 for wrong usage.
It is 3 if timing found the machine too noisy to tell.
`

// A console is where a command writes: results to out, all else to err.
type console struct{ out, err io.Writer }

// A command declares its flags and returns the function that does its work.
type command struct {
	help    string
	declare func(*flag.FlagSet) func(console) error
}

var commands = map[string]command{
	"info":     {infoHelp, infoCommand},
	"selftest": {selftestHelp, selftestCommand},
	"speed":    {speedHelp, speedCommand},
	"timing":   {timingHelp, timingCommand},
}

// bare is the command that runs when none is named.
var bare = command{usage, func(*flag.FlagSet) func(console) error { return overview }}

// A usageError is a mistake on the command line.
type usageError string

func (e usageError) Error() string { return string(e) }

// errReported is a failure that the output has already described.
var errReported = errors.New("failed")

func main() {
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

// run returns the exit status.
func run(args []string, stdout, stderr io.Writer) int {
	out := &checkedWriter{to: stdout}
	err := dispatch(args, console{out, stderr})
	if err == nil {
		err = out.err
	}
	if err != nil && !errors.Is(err, errReported) {
		fmt.Fprintf(stderr, "ctcrypto: %v\n", err)
	}
	return status(err)
}

func status(err error) int {
	switch {
	case err == nil:
		return 0
	case errors.As(err, new(usageError)):
		return 2
	case errors.Is(err, errInconclusive):
		return 3
	}
	return 1
}

func dispatch(args []string, c console) error {
	if len(args) == 0 {
		return bare.run("", nil, c)
	}
	name, args := args[0], args[1:]
	switch name {
	case "help", "-h", "-help", "--help":
		if len(args) == 0 || args[0] == "help" {
			fmt.Fprint(c.out, usage)
			return nil
		}
		name, args = args[0], []string{"-help"}
	}
	cmd, ok := commands[name]
	if !ok && strings.HasPrefix(name, "-") {
		return usageError(fmt.Sprintf(`flag %s: flags follow a command; see "ctcrypto help"`, name))
	} else if !ok {
		return usageError(fmt.Sprintf(`unknown command %q; want info, selftest, speed, timing or help`, name))
	}
	return cmd.run(name, args, c)
}

func (cmd command) run(name string, args []string, c console) error {
	flags := flag.NewFlagSet(name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	work := cmd.declare(flags)
	err := flags.Parse(args)
	if err == nil && flags.NArg() > 0 {
		err = fmt.Errorf("unexpected argument %q", flags.Arg(0))
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprint(c.out, cmd.help)
		flags.SetOutput(c.out)
		flags.PrintDefaults()
		return nil
	case err != nil:
		return usageError(fmt.Sprintf(`%s: %v; see "ctcrypto help %[1]s"`, name, err))
	}
	return work(c)
}

// A checkedWriter keeps its first error, so that lost output is a failure.
type checkedWriter struct {
	to  io.Writer
	err error
}

func (w *checkedWriter) Write(p []byte) (n int, err error) {
	if w.err == nil {
		n, w.err = w.to.Write(p)
	}
	return n, w.err
}
