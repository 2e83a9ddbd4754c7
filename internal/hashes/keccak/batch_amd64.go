//go:build !purego

package keccak

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// squeezeGroups does what squeezeOne does for the first streams, several at a time.
// It returns how many it took, which may include unused ones. Its stack check is
// where the runtime preempts a long output.
//
//go:noinline
//ct:public return
func (b *Batch) squeezeGroups(_ ct.NoDump, out []byte, stride, blocks int) (taken int) {
	rate := b.rate
	var from *origin
	if b.fresh {
		from = &b.origin
	}
	switch {
	case b.kernel == backend.AVX512 && b.streams > 4:
		squeeze8AVX512(&b.states, from, 0, checkedOutput(out, 8, stride, blocks, rate), stride, blocks, rate)
		return 8
	case b.kernel == backend.AVX512:
		// Zen 4 and Intel's processors run more operations at once at this width.
		squeeze4AVX512((*[4]State)(b.states[:]), from, 0, checkedOutput(out, 4, stride, blocks, rate), stride, blocks, rate)
		return 4
	case b.kernel == backend.AVX2:
		for ; b.streams-taken > 1; taken += 4 { // a lone stream is faster in scalar code
			squeeze4AVX2((*[4]State)(b.states[taken:]), from, taken, checkedOutput(out[taken*stride:], 4, stride, blocks, rate), stride, blocks, rate)
		}
	}
	return taken
}

// Each kernel writes blocks, at least one, of each of its streams, stride bytes apart
// in out. It starts from the origin's streams, from first on, or if that is nil from
// states. It leaves there lane 0 of every stream, then lane 1, and so on.

//go:noescape
func squeeze4AVX2(states *[4]State, from *origin, first int, out []byte, stride, blocks, rate int)

//go:noescape
func squeeze4AVX512(states *[4]State, from *origin, first int, out []byte, stride, blocks, rate int)

//go:noescape
func squeeze8AVX512(states *[8]State, from *origin, first int, out []byte, stride, blocks, rate int)
