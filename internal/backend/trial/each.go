// Package trial runs code on each kernel in turn, for the tests and the self-test.
// It does so for one goroutine, and the rest of the program sees no change.
//
//ct:strict
package trial

import (
	"iter"
	"slices"

	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// Each runs a loop's body once for every kernel of the given primitives that
// the enabled features allow, by disabling features around it: first with all
// that is enabled, last the reference. It skips a setting that would choose the
// same kernels as an earlier one, and yields a name for each of the others.
//
// Keys remember their kernel, so make them inside the loop. Other goroutines
// are not affected, except those that the body starts.
func Each(primitives ...*backend.Primitive) iter.Seq[string] {
	return func(yield func(string) bool) {
		limits := []Limit{Current()}
		for _, p := range primitives {
			for _, e := range p.Entries {
				if limits[0].Features.Contains(e.Needs) && e.Kernel != backend.Reference {
					limits = append(limits, Limit{Features: e.Needs})
				}
			}
		}
		var seen []string
		visit := func(limit Limit) bool {
			defer Restrict(limit)()
			name := chosen(primitives)
			if slices.Contains(seen, name) {
				return true
			}
			seen = append(seen, name)
			return yield(name)
		}
		for _, limit := range append(limits, Limit{}, Limit{Reference: true}) {
			if !visit(limit) {
				return
			}
		}
	}
}

// chosen names the kernels that the primitives would use now.
func chosen(primitives []*backend.Primitive) string {
	name := ""
	for i, p := range primitives {
		if i > 0 {
			name += " + "
		}
		name += p.Selected().String()
	}
	return name
}
