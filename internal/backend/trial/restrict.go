package trial

import (
	"context"
	"runtime/pprof"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// Profiler labels are the one value that Go keeps for each goroutine, and hands
// on to those that it starts. Package pprof only sets them, but the runtime
// promises to keep these two functions (go.dev/issue/67401).

//go:linkname labels runtime/pprof.runtime_getProfLabel
func labels() unsafe.Pointer

//go:linkname setLabels runtime/pprof.runtime_setProfLabel
func setLabels(unsafe.Pointer)

// A Limit is what a goroutine's kernels may use.
//
//ct:public
type Limit struct {
	Features  cpu.Features
	Reference bool // no kernel at all
}

// A binding holds the goroutines that carry its labels to a limit.
//
//ct:public
type binding struct {
	labels unsafe.Pointer
	Limit
}

var (
	mu       sync.Mutex
	bindings atomic.Pointer[[]binding] // replaced, never changed, so that readers need no lock
)

func init() { bindings.Store(new([]binding)) }

// Current returns the calling goroutine's limit.
func Current() Limit {
	mine := labels()
	for _, b := range *bindings.Load() {
		if b.labels == mine {
			return b.Limit
		}
	}
	return Limit{Features: cpu.Enabled()}
}

type chooser struct{}

var trial backend.Trial = chooser{}

// Select implements [backend.Trial].
func (chooser) Select(p *backend.Primitive) backend.Kernel {
	if limit := Current(); !limit.Reference {
		return p.Best(limit.Features)
	}
	return backend.Reference
}

// Restrict narrows the limit of the calling goroutine, and of those that it
// starts, until it calls restore. It cannot enable a feature.
func Restrict(limit Limit) (restore func()) {
	outer, outerLabels := Current(), labels()
	if limit.Features&outer.Features != 0 {
		limit.Features |= cpu.Modes // an extension is in some mode
	}
	limit = Limit{limit.Features & outer.Features, limit.Reference || outer.Reference}
	if limit == outer {
		return func() {}
	}
	pprof.SetGoroutineLabels(pprof.WithLabels(context.Background(), pprof.Labels("ctcrypto.features", limit.Features.String())))
	mine := binding{labels(), limit}
	update(func(list []binding) []binding { return append(list, mine) })
	end := backend.BeginTrial(&trial)
	return func() {
		end()
		setLabels(outerLabels)
		update(func(list []binding) []binding {
			return slices.DeleteFunc(list, func(b binding) bool { return b == mine })
		})
	}
}

func update(change func([]binding) []binding) {
	mu.Lock()
	defer mu.Unlock()
	list := change(slices.Clone(*bindings.Load()))
	bindings.Store(&list)
}
