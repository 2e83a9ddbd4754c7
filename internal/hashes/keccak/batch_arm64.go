//go:build !purego

package keccak

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// squeezeGroups has the contract in batch_amd64.go. It takes only full groups.
//
//go:noinline
//ct:public return
func (b *Batch) squeezeGroups(_ ct.NoDump, out []byte, stride, blocks int) (taken int) {
	rate := b.rate
	size := 3
	switch b.kernel {
	case backend.Reference:
		return 0
	case backend.ARMSHA3:
		size = 2
	}
	for ; taken+size <= b.streams; taken += size {
		for i := range size {
			b.ready(taken + i)
		}
		switch states, out := b.states[taken:], out[taken*stride:]; b.kernel {
		case backend.ARMSHA3:
			squeeze2SHA3((*[2]State)(states), checkedOutput(out, 2, stride, blocks, rate), stride, blocks, rate)
		case backend.ARMNarrowSHA3:
			squeeze3SHA3((*[3]State)(states), checkedOutput(out, 3, stride, blocks, rate), stride, blocks, rate)
		default:
			squeeze3NEON((*[3]State)(states), checkedOutput(out, 3, stride, blocks, rate), stride, blocks, rate)
		}
	}
	return taken
}

// Each kernel writes blocks, at least one, from each of its states, stride bytes
// apart in out.

//go:noescape
func squeeze2SHA3(states *[2]State, out []byte, stride, blocks, rate int)

//go:noescape
func squeeze3SHA3(states *[3]State, out []byte, stride, blocks, rate int)

//go:noescape
func squeeze3NEON(states *[3]State, out []byte, stride, blocks, rate int)
