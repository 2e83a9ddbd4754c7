//go:build amd64 || 386

package ptrace

import (
	"fmt"
	"io"
	"math"
	"runtime"
	"unsafe"

	"golang.org/x/arch/x86/x86asm"
	"golang.org/x/sys/unix"

	"github.com/ctcrypto/ctcrypto/ctlint/cttest/internal/trace"
)

// Compare traces each run of a warmed job, and compares the traces.
func Compare(job *trace.Job) (trace.Result, error) {
	return compare(job, func(int) int { return math.MaxInt })
}

// compare is Compare with a limit on the length of each run's blocks.
func compare(job *trace.Job, limit func(run int) int) (trace.Result, error) {
	runtime.LockOSThread() // only the thread that forked may trace
	defer runtime.UnlockOSThread()
	pids, err := job.Fork(offer)
	if err != nil {
		return trace.Result{}, err
	}
	defer shareProcessor(pids)()

	beginPC, endPC := trace.Markers()
	programs := map[int]*program{}
	traces := make([]trace.Trace, len(pids))
	children := make([]child, len(pids))
	for run, pid := range pids {
		n := limit(run)
		if programs[n] == nil {
			programs[n] = &program{blocks: map[uint64]*block{}, limit: n}
		}
		children[run].pid = pid
		traces[run] = &stepper{child: &children[run], program: programs[n], endPC: endPC}
	}
	defer func() {
		for run := range children {
			if !children[run].reaped {
				trace.Kill(pids[run : run+1])
			}
		}
	}()
	for run := range children {
		if err := children[run].wait(unix.PTRACE_CONT); err != nil {
			return trace.Result{}, err
		}
		if err := children[run].runTo(beginPC); err != nil {
			return trace.Result{}, err
		}
	}
	return trace.Compare(traces)
}

// shareProcessor moves the children to this thread's processor, and holds the
// thread there until restore is called. They take turns anyway, and waking
// another processor costs more than a step. A failure only loses speed.
func shareProcessor(pids []int) (restore func()) {
	var before, one unix.CPUSet
	var current uint32
	_, _, errno := unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&current)), 0, 0)
	if errno != 0 || unix.SchedGetaffinity(0, &before) != nil {
		return func() {}
	}
	one.Set(int(current))
	unix.SchedSetaffinity(0, &one)
	for _, pid := range pids {
		unix.SchedSetaffinity(pid, &one)
	}
	return func() { unix.SchedSetaffinity(0, &before) }
}

// A stepper is the trace of one child.
type stepper struct {
	*child
	program *program
	endPC   uint64
	events  []trace.Event
}

// Next runs one block, and returns its events.
func (s *stepper) Next() ([]trace.Event, error) {
	if s.regs.PC() == s.endPC {
		return nil, io.EOF
	}
	b, err := s.program.block(s.child, s.regs.PC())
	if err != nil {
		return nil, err
	}
	before := s.regs.general()
	s.events = s.events[:0]
	for i := range b.instructions {
		if err := s.record(&b.instructions[i], &before); err != nil {
			return nil, err
		}
	}
	if err := s.run(b); err != nil {
		return nil, err
	}
	for n, after := range s.regs.general() {
		if after != before[n] && b.writes>>n&1 == 0 {
			return nil, fmt.Errorf("the tracer misread the code at %s: register %d changed", trace.Place(b.instructions[0].pc), n)
		}
	}
	return s.events, nil
}

func (s *stepper) record(in *instruction, general *[16]uint64) error {
	add := func(address uint64) { s.events = append(s.events, trace.Event{PC: in.pc, Address: address}) }
	add(0)
	for _, m := range in.memory {
		add(address(m, general))
	}
	for _, selector := range in.selectors {
		if n, ok := number(selector.reg); ok {
			add(general[n] & selector.bits)
			continue
		}
		words, err := s.vector(selector.reg)
		if err != nil {
			return err
		}
		for _, word := range words {
			add(word & selector.bits)
		}
	}
	return nil
}

// run prefers a breakpoint to a single step, which traps to the hypervisor in
// a virtual machine.
func (s *stepper) run(b *block) error {
	switch {
	case b.exits != nil:
		return s.runTo(b.exits...)
	case b.last().flow == ret:
		sp, _ := number(x86asm.SP)
		caller, err := s.peek(s.regs.general()[sp])
		if err != nil {
			return err
		}
		if caller != s.regs.PC() {
			return s.runTo(caller)
		}
	}
	return s.resume(unix.PTRACE_SINGLESTEP)
}
