// Package contract says how each assembly function may be called. The prover assumes a
// contract of the function, and holds the Go that calls it to the same one.
package contract

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A Contract adds to what the Go declaration says. A pointer is to one whole value of its
// type. A slice that is not named here may have any length, and an integer any value.
type Contract struct {
	// Functions is a regular expression for whole names such as aesct.ctrSSE/amd64.
	Functions string
	// Counts has the values of the integers that steer the function, and of lengths,
	// which are written len(name).
	Counts Counts
	// Needs has, for a slice, how many elements it must have at least, as a sum of products
	// of counts and numbers. The function touches no more of them.
	Needs Needs
	// Writes lists the pointers and slices that are not read-only.
	Writes string
	// Same lists pairs such as dst=src: an output, and an input that may start at the same
	// address, or of which the output may be one element. No other output may overlap anything.
	Same string
	// If there are Cases, a call must fit one of them too.
	Cases []Case
	// A Sampler's addresses depend on its public data, so only the proof of its results bounds them.
	Sampler bool
}

// A Case adds counts to a contract, and lists the pointers that are then nil. No other is.
type Case struct {
	Counts Counts
	Nil    string
}

type (
	Counts map[string]Values
	Needs  map[string]string
)

// Values are those of any of the ranges.
type Values []Range

// A Range is Lo, Lo + Step and so on, up to Hi.
type Range struct{ Lo, Hi, Step int64 }

// MaxLength is the most bytes that Go lets one array have, on amd64 and arm64. Where an int
// has 32 bits, a range ends with its type.
const MaxLength = 1 << 48

// From returns the values from lo to hi, in steps.
func From(lo, hi, step int64) Values { return Values{{lo, hi, step}} }

// AtLeast returns the lengths from lo up, in steps.
func AtLeast(lo, step int64) Values { return From(lo, MaxLength, step) }

// OneOf returns those values, each of which is proved apart.
func OneOf(values ...int64) (v Values) {
	for _, x := range values {
		v = append(v, Range{x, x, 1})
	}
	return v
}

// Each is OneOf the values from lo to hi.
func Each(lo, hi int64) (v Values) {
	for x := lo; x <= hi; x++ {
		v = append(v, OneOf(x)...)
	}
	return v
}

// A Call is one combination of a contract's ranges.
type Call struct {
	Counts map[string]Range
	Nil    []string
}

// Calls returns every combination.
func (c *Contract) Calls() (all []Call) {
	cases := c.Cases
	if cases == nil {
		cases = []Case{{}}
	}
	for _, one := range cases {
		calls := []Call{{map[string]Range{}, strings.Fields(one.Nil)}}
		for _, counts := range []Counts{c.Counts, one.Counts} {
			for _, name := range slices.Sorted(maps.Keys(counts)) {
				var more []Call
				for _, call := range calls {
					for _, r := range counts[name] {
						call.Counts = maps.Clone(call.Counts)
						call.Counts[name], more = r, append(more, call)
					}
				}
				calls = more
			}
		}
		all = append(all, calls...)
	}
	return all
}

// Matches reports whether a regular expression is for the whole of a function's name, with or without its architecture.
func Matches(functions, name string) bool {
	re, ok := compiled.Load(functions)
	if !ok {
		re, _ = compiled.LoadOrStore(functions, regexp.MustCompile("^("+functions+")(/\\w+)?$"))
	}
	return re.(*regexp.Regexp).MatchString(name)
}

var compiled sync.Map

// For returns the first contract of All that is for the function, or nil.
func For(function string) *Contract {
	for i, c := range All {
		if Matches(c.Functions, function) {
			return &All[i]
		}
	}
	return nil
}

// A Product is a number times some counts.
type Product struct {
	Times  int64
	Counts []string
}

// Need returns what Needs says of a slice, or nil.
func (c *Contract) Need(slice string) (sum []Product) {
	if c.Needs[slice] == "" {
		return nil
	}
	for addend := range strings.SplitSeq(strings.ReplaceAll(c.Needs[slice], " ", ""), "+") {
		p := Product{Times: 1}
		for factor := range strings.SplitSeq(addend, "*") {
			if n, err := strconv.ParseInt(factor, 10, 64); err == nil {
				p.Times *= n
			} else {
				p.Counts = append(p.Counts, factor)
			}
		}
		sum = append(sum, p)
	}
	return sum
}
