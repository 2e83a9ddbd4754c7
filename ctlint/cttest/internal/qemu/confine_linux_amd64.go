package qemu

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"os"
	"path"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"unsafe"

	"github.com/ctcrypto/ctcrypto/ctlint/cttest/internal/trace"
)

// A span is the code from First to Last, inclusive.
type span struct{ First, Last uint64 }

// coverage collects the blocks of a trace as it is read.
type coverage struct {
	trace.Trace
	blocks map[span]bool
	recent [1 << 10]span // spares the map most of a loop's blocks
	first  uint64        // of the open block, or zero
}

func (c *coverage) Next() ([]trace.Event, error) {
	events, err := c.Trace.Next()
	for _, event := range events {
		switch {
		case event.Address != 0:
		case c.first == 0:
			c.first = event.PC
		default:
			block := span{c.first, event.PC}
			if seen := &c.recent[c.first%uint64(len(c.recent))]; *seen != block {
				*seen, c.blocks[block] = block, true
			}
			c.first = 0
		}
	}
	return events, err
}

// finish reads the rest of the trace, and returns all its blocks.
func (c *coverage) finish() ([]span, error) {
	for {
		if _, err := c.Next(); err == io.EOF {
			return slices.Collect(maps.Keys(c.blocks)), nil
		} else if err != nil {
			return nil, err
		}
	}
}

// layout returns the program's Go code and assembly, and the parts of it that
// are always allowed: the runtime, whose paths depend on the state of the heap,
// and the tracer.
var layout = sync.OnceValues(func() (text span, allowed []span) {
	const alignment = 16 // of functions, at the least
	tracer := path.Dir(reflect.TypeFor[span]().PkgPath())
	prefixes := []string{"runtime.", "internal/", "sync.", "sync/atomic.", "syscall.", tracer + "/trace.", tracer + "/qemu."}
	pc, _ := trace.Markers()
	for runtime.FuncForPC(uintptr(pc-alignment)) != nil {
		pc -= alignment
	}
	text.First = pc
	for allow := false; ; pc += alignment {
		f := runtime.FuncForPC(uintptr(pc))
		if f == nil {
			text.Last = pc - 1
			return text, allowed
		}
		if uint64(f.Entry()) == pc {
			// A name with no package is a subroutine of other assembly.
			name := f.Name()
			allow = !strings.Contains(name, ".") || slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(name, p) })
		}
		if last := len(allowed) - 1; allow && last >= 0 && allowed[last].Last == pc-1 {
			allowed[last].Last += alignment
		} else if allow {
			allowed = append(allowed, span{pc, pc + alignment - 1})
		}
	}
})

// confine runs a job at full speed on the real processor, in forks whose code
// outside ran is overwritten with breakpoints. It fails if one of the first
// runs does not finish.
func confine(job *trace.Job, runs int, ran []span) error {
	runtime.LockOSThread() // the forks die with this thread
	defer runtime.UnlockOSThread()
	text, allowed := layout()
	allowed = slices.Concat(allowed, ran, []span{{text.Last + 1, text.Last + 1}})
	slices.SortFunc(allowed, func(a, b span) int { return cmp.Compare(a.First, b.First) })

	pids, err := job.Fork(func(run int) {
		if run >= runs {
			syscall.RawSyscall(syscall.SYS_EXIT_GROUP, 0, 0, 0)
		}
		if !overwrite(text, allowed) {
			syscall.RawSyscall(syscall.SYS_EXIT_GROUP, 1, 0, 0)
		}
	})
	for _, pid := range pids {
		if !trace.Wait(pid) {
			err = errors.New("this processor runs code that QEMU does not")
		}
	}
	return err
}

var pageSize = uint64(os.Getpagesize())

// overwrite makes the text that lies before and between the sorted spans fatal
// to this process, with no message and no core file.
func overwrite(text span, allowed []span) bool {
	const (
		int3     = 0xcc
		sigBlock = 0
	)
	start := text.First &^ (pageSize - 1)
	_, _, errno := syscall.RawSyscall(syscall.SYS_MPROTECT, uintptr(start), uintptr(text.Last+1-start), syscall.PROT_READ|syscall.PROT_WRITE|syscall.PROT_EXEC)
	if errno != 0 {
		return false
	}
	mask := uint64(1) << (syscall.SIGTRAP - 1) // a trap that is blocked kills
	syscall.RawSyscall6(syscall.SYS_RT_SIGPROCMASK, sigBlock, uintptr(unsafe.Pointer(&mask)), 0, unsafe.Sizeof(mask), 0, 0)
	syscall.RawSyscall(syscall.SYS_PRCTL, syscall.PR_SET_DUMPABLE, 0, 0)

	self := reflect.ValueOf(trace.Markers).UnsafePointer()
	code := unsafe.Slice((*byte)(unsafe.Add(self, int64(text.First)-int64(uintptr(self)))), text.Last+1-text.First)
	next := text.First
	for _, s := range allowed {
		for ; next < s.First && next <= text.Last; next++ {
			code[next-text.First] = int3
		}
		next = max(next, s.Last+1)
	}
	return true
}
