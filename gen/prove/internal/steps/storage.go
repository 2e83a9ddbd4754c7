package steps

import (
	"fmt"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
)

// An Area is a kind of storage. Places in different areas, or with different
// names, do not overlap.
type Area int

// The areas.
const (
	Register  Area = iota + 1
	Frame          // named for the call that it belongs to
	Argument       // the word passed for the named parameter
	Parameter      // what the named parameter points to
)

// WordSize is the number of bytes in a word.
const WordSize = 8

// A Place holds one word.
type Place struct {
	Area   Area
	Name   string
	Offset int64 // in bytes
}

func (p Place) String() string {
	if p.Area == Register {
		return p.Name
	}
	return fmt.Sprintf("%s[%d]", p.Name, p.Index())
}

// Index returns how many words come before p.
func (p Place) Index() int { return int(p.Offset / WordSize) }

// Word returns the place i words after p.
func (p Place) Word(i int) Place {
	p.Offset += int64(i) * WordSize
	return p
}

// A word is what is remembered of a place from one step to the next: a limb of
// an element, or else a constant.
type word struct {
	element  *element
	limb     int
	constant uint64
}

// A state is what is known between two steps. All other places are undefined.
type state map[Place]word

// A view is one run of one step.
type view struct {
	m     *sym.Machine
	limbs map[*element][]*sym.Value // of the step's inputs and results
	cells map[Place]*sym.Value      // that the step writes
}

// run fills the cells.
func (v *view) run(step Step, s state) {
	inputs := make([]*sym.Value, len(step.Reads))
	for i, p := range step.Reads {
		if w, defined := s[p]; w.element != nil {
			inputs[i] = v.limbs[w.element][w.limb]
		} else if defined {
			inputs[i] = v.m.Uint(w.constant)
		}
	}
	for i, value := range step.Run(v.m, inputs) {
		v.cells[step.Writes[i]] = value
	}
}

// plain returns the word for a constant.
func plain(held *sym.Value) (word, bool) {
	if c, ok := held.Constant(); ok && c.IsUint64() {
		return word{constant: c.Uint64()}, true
	}
	return word{}, false
}
