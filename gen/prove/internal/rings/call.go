package rings

import (
	"fmt"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/simd"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// A Kernel is a function's assembly and its Go declaration.
type Kernel struct {
	simd.Kernel
	Name   string // without its tier
	Params []Param
}

// A Param is a parameter or a result.
type Param struct {
	Name   string
	Kind   Kind
	Offset int64 // in the frame
	Size   int   // of a word, of what a pointer points to, or of a slice's element
}

// A Kind tells parameters apart by type.
type Kind int

const (
	Word Kind = iota
	Pointer
	Slice
	Result
)

// Prove holds k to its claim, for every value of its parameter.
func (r *Ring) Prove(k *Kernel) error {
	claim, ok := r.Claims[k.Name]
	if !ok {
		return fmt.Errorf("%s:%d: no claim", k.Text.Pos.File, k.Text.Pos.Line)
	}
	for _, p := range claim.Values {
		c := &call{Ring: r, Claim: claim, kernel: k, p: p}
		if refusal := c.try(); refusal != nil {
			if claim.Param != "" {
				refusal.Reason += fmt.Sprintf(" (%s = %d)", claim.Param, p)
			}
			return fmt.Errorf("%s:%d: %s", k.Text.Pos.File, refusal.Line, refusal.Reason)
		}
	}
	return nil
}

// Compose checks that each kernel's results are within the bounds of those that get them.
// That is any kernel that takes a whole polynomial, but in the ring's chains.
func (r *Ring) Compose() error {
	chained := func(f func(chain) bool) bool { return slices.ContainsFunc(r.chains, f) }
	for name, claim := range r.Claims {
		for _, p := range claim.Values {
			if claim.Out != nil && claim.Out(p) > r.Q && !chained(func(c chain) bool { return c.from == name && c.p == p }) {
				return fmt.Errorf("%s may give coefficients that are not below q", name)
			}
		}
	}
	for _, c := range r.chains {
		from, to := r.Claims[c.from], r.Claims[c.to]
		if !slices.Contains(from.Values, c.p) || !slices.Contains(to.Values, c.toward) || from.Out(c.p) > to.In(c.toward) {
			return fmt.Errorf("what %s gives for %d does not fit %s for %d", c.from, c.p, c.to, c.toward)
		}
	}
	return nil
}

// A call is one run of a kernel. A claim names its arguments, runs it, and checks the results.
type call struct {
	simd.Machine
	*Ring
	Claim
	kernel *Kernel
	p      int

	inputs, outputs []*simd.Array // of coefficients
}

func (c *call) try() (refusal *simd.Refusal) {
	defer func() {
		if r := recover(); r != nil {
			refused, ok := r.(simd.Refusal)
			if !ok {
				panic(r)
			}
			refusal = &refused
		}
	}()
	c.SliceBitwise = true
	c.Frame, c.Line = map[int64]*simd.Slot{}, c.kernel.Text.Pos.Line
	if c.Param != "" && c.Param != "terms" {
		c.Frame[c.param(c.Param, 8, Word).Offset] = &simd.Slot{Scalar: c.Number(uint64(c.p)), Size: 8}
	}
	c.check(c)
	return nil
}

// param finds a parameter of that kind and size. A size of 0 allows any.
func (c *call) param(name string, size int, kind Kind) Param {
	for _, p := range c.kernel.Params {
		if p.Name == name && p.Kind == kind && (size == 0 || p.Size == size) {
			return p
		}
	}
	c.Refuse("the Go declaration has no %s of the claim's type", name)
	return Param{}
}

func (c *call) pass(p Param, a *simd.Array) *simd.Array {
	a.Name = p.Name
	c.Frame[p.Offset] = &simd.Slot{Scalar: simd.Scalar{Array: a, Word: c.Const(64, 0)}, Size: 8}
	return a
}

// coefficients passes a polynomial of unknowns, or a slice of such polynomials.
func (c *call) coefficients(name string) (f []*term.Term) {
	kind, count := Pointer, 1
	if c.Param == "terms" {
		kind, count = Slice, c.p
	}
	for range n * count {
		f = append(f, c.Input(8*c.Size, uint64(c.In(c.p))))
	}
	p := c.param(name, n*c.Size, kind)
	if kind == Slice {
		c.Frame[p.Offset+8] = &simd.Slot{Scalar: c.Number(uint64(count)), Size: 8}
	}
	c.inputs = append(c.inputs, c.pass(p, &simd.Array{Bytes: simd.Join(f...)}))
	return f
}

// word passes one unknown coefficient.
func (c *call) word(name string) *term.Term {
	x := c.Input(8*c.Size, uint64(c.In(c.p)))
	c.Frame[c.param(name, c.Size, Word).Offset] = &simd.Slot{Scalar: simd.Scalar{Word: c.ZeroExtend(x, 64)}, Size: c.Size}
	return x
}

// bitString passes an array of unknown bytes, and returns its bits, of which it must have at least that many.
func (c *call) bitString(name string, atLeast int) (bits []*term.Term) {
	p, a := c.param(name, 0, Pointer), new(simd.Array)
	if 8*p.Size < atLeast {
		c.Refuse("memory: %s has fewer than %d bits", name, atLeast)
	}
	for range 8 * p.Size {
		bits = append(bits, c.Input(1, 2))
	}
	for b := range slices.Chunk(bits, 8) {
		a.Bytes = append(a.Bytes, simd.Join(c.Concatenate(b))...)
	}
	c.pass(p, a)
	return bits
}

// buffer passes an output of the size that it is declared with.
func (c *call) buffer(name string, size int) *simd.Array {
	p := c.param(name, size, Pointer)
	return c.pass(p, &simd.Array{Bytes: make(simd.Bytes, p.Size), Output: true})
}

// polynomial passes an output of coefficients, which may be any of the inputs.
func (c *call) polynomial(name string) *simd.Array {
	a := c.buffer(name, n*c.Size)
	c.outputs = append(c.outputs, a)
	return a
}

func (c *call) result(name string, size int) *simd.Slot {
	slot := &simd.Slot{Size: size, Result: true}
	c.Frame[c.param(name, size, Result).Offset] = slot
	return slot
}

func (c *call) run() {
	for _, in := range c.inputs {
		in.Aliases = c.outputs
	}
	for _, p := range c.kernel.Params {
		if c.Frame[p.Offset] == nil {
			c.Refuse("the claim says nothing of %s", p.Name)
		}
	}
	c.Run(&c.kernel.Kernel)
	for _, slot := range c.Frame {
		if slot.Word == nil {
			c.Refuse("memory: the result is never written")
		}
	}
}

// blame refuses the kernel at the line that made t.
func (c *call) blame(t *term.Term, format string, args ...any) {
	c.Line = t.Line
	c.Refuse(format, args...)
}
