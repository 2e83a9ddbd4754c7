package callers

import (
	"maps"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/contract"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/linear"
)

// A box gives some counts one range each.
type box map[string]contract.Range

// boxes returns the boxes whose union is what counts allows.
func boxes(counts contract.Counts) []box {
	all := []box{{}}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		var more []box
		for _, b := range all {
			for _, r := range joined(counts[name]) {
				b := maps.Clone(b)
				b[name], more = r, append(more, b)
			}
		}
		all = more
	}
	return all
}

// joined makes one range of those that follow on from each other.
func joined(values contract.Values) (all contract.Values) {
	for _, r := range values {
		if last := len(all) - 1; last >= 0 && all[last].Step == 1 && r.Step == 1 && r.Lo == all[last].Hi+1 {
			all[last].Hi = r.Hi
		} else {
			all = append(all, r)
		}
	}
	return all
}

// A run is the boxes first + i·slope, for i from 0 to last. One count, the index,
// has a single value in each, which goes up by 1. So a run is one linear system.
type run struct {
	first, slope box
	index        string
	last         int64
}

func runsOf(boxes []box) (runs []run) {
	for _, b := range boxes {
		if len(runs) == 0 || !runs[len(runs)-1].extend(b) {
			runs = append(runs, run{first: b})
		}
	}
	return runs
}

func (r *run) extend(b box) bool {
	next := *r
	if next.last++; next.last == 1 {
		next.slope = box{}
		for _, name := range slices.Sorted(maps.Keys(r.first)) {
			f := r.first[name]
			slope := contract.Range{Lo: b[name].Lo - f.Lo, Hi: b[name].Hi - f.Hi}
			if next.slope[name] = slope; f.Lo == f.Hi && slope.Lo == 1 && slope.Hi == 1 {
				next.index = name
			}
		}
	}
	expected := box{}
	for name, f := range r.first {
		slope := next.slope[name]
		expected[name] = contract.Range{Lo: f.Lo + next.last*slope.Lo, Hi: f.Hi + next.last*slope.Hi, Step: f.Step}
	}
	if next.index == "" || !maps.Equal(b, expected) {
		return false
	}
	*r = next
	return true
}

// exits returns sums of which one is at least 0 if the counts are outside r.
func (c *call) exits(r run) (exits []linear.Sum) {
	i := zero
	if r.last > 0 {
		i = c.count(r.index).Sub(linear.Int(r.first[r.index].Lo))
		exits = append(exits, zero.Sub(i).Sub(one), i.Sub(linear.Int(r.last+1)))
	}
	for _, name := range slices.Sorted(maps.Keys(r.first)) {
		f, slope, x := r.first[name], r.slope[name], c.count(name)
		lo, hi := linear.Int(f.Lo).Add(i.Mul(linear.Int(slope.Lo))), linear.Int(f.Hi).Add(i.Mul(linear.Int(slope.Hi)))
		exits = append(exits, lo.Sub(x).Sub(one), x.Sub(hi).Sub(one))
		if f.Step > 1 {
			exits = append(exits, c.remainder(x.Sub(lo), linear.Int(f.Step)).Sub(one))
		}
	}
	return exits
}

// among reports whether the counts are in one of the runs. It supposes them to be
// outside each in turn, until that is impossible.
func (c *call) among(runs []run) bool {
	for _, r := range runs {
		var outside linear.Fact
		for _, exit := range c.exits(r) {
			if taken := linear.AtMost(zero, exit); !linear.Refutes(c.facts, taken) {
				outside = linear.Or(outside, taken)
			}
		}
		if outside == nil {
			return true
		}
		c.learn(outside)
	}
	return false
}
