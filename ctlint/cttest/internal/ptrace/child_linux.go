//go:build amd64 || 386

package ptrace

import (
	"fmt"
	"math/bits"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/ctcrypto/ctcrypto/ctlint/cttest/internal/trace"
)

// A child is a fork that is stopped between calls.
type child struct {
	pid    int
	reaped bool
	regs   registers
}

// refused is the exit status of a child that could not ask to be traced.
const refused = 77

// offer runs in a child, and stops it under the thread that forked it.
func offer(int) {
	if _, _, errno := unix.RawSyscall(unix.SYS_PTRACE, unix.PTRACE_TRACEME, 0, 0); errno != 0 {
		unix.RawSyscall(unix.SYS_EXIT_GROUP, refused, 0, 0)
	}
	unix.Kill(unix.Getpid(), unix.SIGTRAP)
}

func (c *child) request(request, addr, data uintptr) error {
	if _, _, errno := unix.RawSyscall6(unix.SYS_PTRACE, request, uintptr(c.pid), addr, data, 0, 0); errno != 0 {
		return fmt.Errorf("ptrace: %w", errno)
	}
	return nil
}

func (c *child) transfer(request, addr uintptr, data unsafe.Pointer) error {
	if _, _, errno := unix.RawSyscall6(unix.SYS_PTRACE, request, uintptr(c.pid), addr, uintptr(data), 0, 0); errno != 0 {
		return fmt.Errorf("ptrace: %w", errno)
	}
	return nil
}

// peek reads a word. On 386 the kernel fills only the low half, which comes first.
func (c *child) peek(addr uint64) (word uint64, err error) {
	err = c.transfer(unix.PTRACE_PEEKTEXT, uintptr(addr), unsafe.Pointer(&word))
	return word, err
}

// code returns the bytes of the longest instruction, or as many as are mapped.
func (c *child) code(pc uint64) []byte {
	code := make([]byte, 15)
	n, _ := unix.PtracePeekText(c.pid, uintptr(pc), code)
	return code[:n]
}

// wait returns at the child's next trap. It drops signals from outside, such
// as a terminal's, and repeats the request that they interrupted.
func (c *child) wait(request uintptr) error {
	for {
		var status unix.WaitStatus
		if _, err := unix.Wait4(c.pid, &status, 0, nil); err == unix.EINTR {
			continue
		} else if err != nil {
			return fmt.Errorf("wait: %w", err)
		}
		c.reaped = !status.Stopped()
		switch {
		case status.ExitStatus() == refused:
			return trace.Unavailable("ptrace is refused here, as it is in a sandbox, an emulator or a debugger")
		case status.Exited():
			return fmt.Errorf("the fork exited early with status %d; it cannot panic, fail the test, or wait for a goroutine", status.ExitStatus())
		case status.Signaled():
			return fmt.Errorf("the fork ended early: %v", status.Signal())
		}
		switch signal := status.StopSignal(); signal {
		case unix.SIGTRAP:
			return c.transfer(unix.PTRACE_GETREGS, 0, unsafe.Pointer(&c.regs))
		case unix.SIGSEGV, unix.SIGBUS, unix.SIGILL, unix.SIGFPE:
			return fmt.Errorf("%v after %s", signal, trace.Place(c.regs.PC()))
		}
		if err := c.request(request, 0, 0); err != nil {
			return err
		}
	}
}

func (c *child) resume(request uintptr) error {
	if err := c.request(request, 0, 0); err != nil {
		return err
	}
	return c.wait(request)
}

// runTo runs the child until it reaches one of at most two addresses.
func (c *child) runTo(exits ...uint64) (err error) {
	const int3, inWord = 0xcc, bits.UintSize/8 - 1
	var saved [2]uint64
	for i, exit := range exits {
		if saved[i], err = c.peek(exit &^ inWord); err != nil {
			return err
		}
		shift := exit & inWord * 8
		if err := c.request(unix.PTRACE_POKETEXT, uintptr(exit&^inWord), uintptr(saved[i]&^(0xff<<shift)|int3<<shift)); err != nil {
			return err
		}
	}
	if err := c.resume(unix.PTRACE_CONT); err != nil {
		return err
	}
	if c.regs.SetPC(c.regs.PC() - 1); !slices.Contains(exits, c.regs.PC()) {
		return fmt.Errorf("unexpected trap at %s", trace.Place(c.regs.PC()))
	}
	for i, exit := range slices.Backward(exits) { // two may share a word
		if err := c.request(unix.PTRACE_POKETEXT, uintptr(exit&^inWord), uintptr(saved[i])); err != nil {
			return err
		}
	}
	return c.request(unix.PTRACE_POKEUSR, c.regs.pcOffset(), uintptr(c.regs.PC()))
}
