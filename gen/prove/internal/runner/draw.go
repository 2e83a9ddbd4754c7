package runner

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/contract"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
)

// Draw returns n calls that k's contract allows, with slices of up to about that many bytes.
func Draw(rng *rand.Rand, k *machine.Kernel, n, longest int) (calls []*Call) {
	combinations := k.Contract.Calls()
	for range n {
		ranges := combinations[rng.IntN(len(combinations))]
		c := &Call{AtEnd: rng.IntN(2) == 0, counts: map[string]int64{}, nils: ranges.Nil}
		for _, p := range k.Params {
			if name, r, ok := k.Range(ranges, p); ok {
				c.counts[name] = drawCount(rng, k, p, r, int64(longest))
			}
		}
		edges := rng.IntN(4)
		for _, p := range k.Params {
			c.pass(rng, k, p, edges)
		}
		calls = append(calls, c)
	}
	return calls
}

func drawCount(rng *rand.Rand, k *machine.Kernel, p machine.Param, r contract.Range, longest int64) int64 {
	steps := (r.Hi - r.Lo) / r.Step
	needs := strings.Join(slices.Collect(maps.Values(k.Contract.Needs)), " ")
	switch {
	case p.Kind == machine.Slice:
		steps = min(steps, (longest/int64(p.Size)+4*r.Lo)/r.Step)
	case p.Name == "times" || p.Name == "n" && steps > 1<<12 || p.Name == "blocks" && strings.Contains(needs, p.Name):
		steps = min(steps, 2) // each is much work
	case strings.Contains(needs, p.Name) || p.Name == "size" || p.Name == "blocks":
		steps = min(steps, longest/r.Step)
	case rng.IntN(2) == 0:
		return r.Lo + r.Step*max(0, steps-rng.Int64N(40))
	}
	i := rng.Int64N(steps>>rng.IntN(6) + 1)
	if unit := int64(16) << rng.IntN(5); r.Step == 1 && i >= unit && rng.IntN(2) == 0 {
		i = min(i&-unit+rng.Int64N(3)-1, steps)
	}
	return r.Lo + r.Step*i
}

// pass draws one argument. Of three words of data, that many are at an edge.
func (c *Call) pass(rng *rand.Rand, k *machine.Kernel, p machine.Param, edges int) {
	length, ok := c.counts["len("+p.Name+")"]
	switch {
	case p.Kind == machine.Result || slices.Contains(c.nils, p.Name):
		return
	case p.Kind == machine.Word:
		count, ok := c.counts[p.Name]
		if !ok {
			count = int64(drawWord(rng, 2))
		}
		c.setWord(p, uint64(count))
		return
	case p.Kind == machine.Pointer:
		length = 1
	case !ok:
		for _, product := range k.Contract.Need(p.Name) {
			for _, name := range product.Counts {
				product.Times *= c.counts[name]
			}
			length += product.Times
		}
	}
	if word := k.Arch.WordSize; p.Kind == machine.Slice {
		c.setWord(machine.Param{Offset: p.Offset + word, Size: word}, uint64(length))
		c.setWord(machine.Param{Offset: p.Offset + 2*word, Size: word}, uint64(length))
	}
	size := int(length) * p.Size
	var data []byte
	for len(data) < size {
		data = binary.LittleEndian.AppendUint64(data, drawWord(rng, edges))
	}
	c.Arrays = append(c.Arrays, &Array{Name: p.Name, Offset: p.Offset, Data: data[:size], Writable: slices.Contains(strings.Fields(k.Contract.Writes), p.Name)})
}

func drawWord(rng *rand.Rand, edges int) uint64 {
	if rng.IntN(3) >= edges {
		return rng.Uint64()
	}
	small, bit := rng.Uint64N(20), uint64(1)<<rng.IntN(64)
	all := [...]uint64{0, 1<<64 - 1, 1<<64 - 1, small, small, -small, ^(small << 56), 1<<32 - small, bit, bit - 1, 1 << 63, 0x8000_8000_8000_8000, 1<<63 | 1<<31}
	return all[rng.IntN(len(all))]
}

func (c *Call) setWord(p machine.Param, x uint64) {
	copy(c.Frame[p.Offset:][:p.Size], binary.LittleEndian.AppendUint64(nil, x))
}

// Change replaces a word among the arguments by a function of it, if k has one of that name and it is data.
func (c *Call) Change(k *machine.Kernel, name string, f func(uint64) uint64) {
	for _, p := range k.Params {
		if _, isCount := c.counts[name]; p.Name == name && p.Kind == machine.Word && !isCount {
			c.setWord(p, f(c.word(p)))
		}
	}
}

func (c *Call) word(p machine.Param) uint64 {
	return binary.LittleEndian.Uint64(c.Frame[p.Offset:]) & (1<<(8*p.Size) - 1)
}

// Array returns the array of that name, or nil.
func (c *Call) Array(name string) *Array {
	if i := slices.IndexFunc(c.Arrays, func(a *Array) bool { return a.Name == name }); i >= 0 {
		return c.Arrays[i]
	}
	return nil
}

// Count returns one of the contract's counts.
func (c *Call) Count(name string) int { return int(c.counts[name]) }

// InPlace makes the first output that may be one of k's inputs be that input.
func (c *Call) InPlace(k *machine.Kernel) {
	if pairs := strings.Fields(k.Contract.Same); len(pairs) > 0 {
		if out, in, _ := strings.Cut(pairs[0], "="); c.Array(out) != nil && c.Array(in) != nil && len(c.Array(out).Data) == len(c.Array(in).Data) {
			c.Array(out).Same = in
		}
	}
}

func (c *Call) String() string { return fmt.Sprint(c.counts) }
