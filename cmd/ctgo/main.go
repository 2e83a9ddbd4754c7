// Ctgo is the go command, with the cryptography of the standard library and of
// x/crypto routed to ctcrypto.
//
// Usage:
//
//	ctgo build|install|list|run|test|vet [arguments, as for go]
//	ctgo inspect [-json] binary...
//
// Any other command goes to go as it is. docs/ctgo.md is the manual.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
)

const usage = `Ctgo is the go command, with Go's cryptography routed to ctcrypto.

Usage:

	ctgo build|install|list|run|test|vet [arguments, as for go]
	ctgo inspect [-json] binary...

Any other command goes to go as it is.
`

func main() {
	args := os.Args[1:]
	switch {
	case len(args) == 0:
		fmt.Fprint(os.Stderr, usage)
		os.Exit(2)
	case len(args) == 1 && (args[0] == "help" || args[0] == "-h" || args[0] == "-help" || args[0] == "--help"):
		fmt.Print(usage)
	case args[0] == "inspect":
		os.Exit(inspect(args[1:], os.Stdout, os.Stderr))
	default:
		err := runGo(args)
		if exit, ok := errors.AsType[*exec.ExitError](err); ok {
			if status := exit.Sys().(syscall.WaitStatus); status.Signaled() {
				os.Exit(128 + int(status.Signal())) // as a shell reports it
			}
			os.Exit(exit.ExitCode())
		} else if err != nil {
			fmt.Fprintln(os.Stderr, "ctgo:", err)
			os.Exit(1)
		}
	}
}

func runGo(args []string) error {
	cmd := exec.Command("go", args...)
	if line := parseCommand(args); line.builds() {
		var err error
		if cmd, err = route(line); err != nil {
			return err
		}
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT)
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() {
		for s := range signals {
			cmd.Process.Signal(s) // go decides what each means
		}
	}()
	return cmd.Wait()
}
