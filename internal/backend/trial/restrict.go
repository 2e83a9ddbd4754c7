package trial

import (
	"context"
	"runtime/pprof"
	"slices"
	"sync"
	"unsafe"

	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// Profiler labels are the one value that Go keeps for each goroutine, and hands
// on to those that it starts. Package pprof only sets them, but the runtime
// promises to keep these two functions (go.dev/issue/67401).

//go:linkname labels runtime/pprof.runtime_getProfLabel
func labels() unsafe.Pointer

//go:linkname setLabels runtime/pprof.runtime_setProfLabel
func setLabels(unsafe.Pointer)

// A restriction binds the goroutines that carry its labels.
type restriction struct {
	labels unsafe.Pointer
	keep   cpu.Features
}

type restrictions []restriction

// Allowed implements [cpu.Limit].
func (list restrictions) Allowed() cpu.Features {
	mine := labels()
	for _, r := range list {
		if r.labels == mine {
			return r.keep
		}
	}
	return ^cpu.Features(0)
}

var (
	mu     sync.Mutex
	active restrictions // replaced, never changed, so that readers need no lock
)

// Restrict disables every feature outside keep for the calling goroutine, and for
// those that it starts, until it calls restore. It cannot enable one.
func Restrict(keep cpu.Features) (restore func()) {
	if keep.Contains(cpu.Enabled()) {
		return func() {}
	}
	keep &= cpu.Enabled()
	before := labels()
	pprof.SetGoroutineLabels(pprof.WithLabels(context.Background(), pprof.Labels("ctcrypto.features", keep.String())))
	mine := restriction{labels(), keep}
	update(func(list []restriction) []restriction { return append(list, mine) })
	return func() {
		setLabels(before)
		update(func(list []restriction) []restriction {
			return slices.DeleteFunc(list, func(r restriction) bool { return r == mine })
		})
	}
}

// update publishes a changed copy of the restrictions.
func update(change func([]restriction) []restriction) {
	mu.Lock()
	defer mu.Unlock()
	if active = change(slices.Clone(active)); len(active) == 0 {
		cpu.SetLimit(nil)
	} else {
		cpu.SetLimit(active)
	}
}
