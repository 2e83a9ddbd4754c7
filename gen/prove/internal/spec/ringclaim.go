package spec

import (
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/residue"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

const RingDegree = 256 // coefficients in a polynomial

const DotTerms = "len(a)" // the parameter of a sum of products

// A Ring is the polynomials modulo X^256 + 1 and Q.
type Ring struct {
	Package string
	Q       int64
	Size    int // of a coefficient, in bytes
	// MaxTerms names the package's constant that limits the length of a vector.
	MaxTerms string
	Claims   map[string]RingClaim // by a kernel's name without its tier

	zeta   int64 // a root of unity of order 2·RingDegree/degree
	degree int   // of the transform's moduli
	Chains []Chain
}

// A RingClaim says what a kernel computes, for each value p that the contract allows of its public parameter.
type RingClaim struct {
	Param string // "" if there is none
	// Each coefficient that it reads is below In(p), and each that it writes below Out(p).
	// They are nil where it has only bytes.
	In, Out func(p int) int64
	Check   func(c RingCall, p int)
}

// A Chain is two kernels that the Go code calls in turn, with their parameters.
type Chain struct {
	From   string
	P      int
	To     string
	Toward int
}

// A RingCall is one run of a kernel, of which a claim names the arguments and states the results.
// Unless a method takes their names, the input is called in and the output out.
type RingCall interface {
	// Coefficients returns those of a polynomial, or of a slice of them.
	Coefficients(name string) []*term.Term
	// Coefficient returns a parameter that is one.
	Coefficient(name string) *term.Term

	// Reduced states that out[i] is sum(i) modulo q, from 0 to q - 1.
	Reduced(sum func(i int) []residue.Product)
	// EveryInput states that coefficient i of each output is its function of in[i].
	EveryInput(outputs ...Mapping)
	// Greatest states that a result is the greatest f(in[i]).
	Greatest(name string, f func(x int64) int64)
	// Pack states that bit d·i + j of out is bit j of in[i]. The rest of out may be anything.
	Pack(d int)
	// Unpack states that out[i] is the d bits of in from bit d·i.
	Unpack(d int)
	// SampleBelowQ is for count candidates, each the low bits of a field of in. It states
	// that out starts with those below q, in order, and that the result n counts them.
	SampleBelowQ(count, field, low int)
	// SampleFlagged keeps instead those whose bits are set in a parameter.
	SampleFlagged(count, field, low int, flags string)
}

// A Mapping is an output whose coefficient i is a function of in[i].
type Mapping struct {
	Name string
	F    func(x int64) int64
}
