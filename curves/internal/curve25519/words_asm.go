//go:build (amd64 || arm64) && !purego

package curve25519

import "github.com/ctcrypto/ctcrypto/internal/ct"

// The kernels of backend.Words hold an element as four saturated words. These are
// a Point, a cached point and a ladder in that form, coordinate after coordinate.
type (
	wordPoint  struct{ w [16]uint64 }
	wordCached struct{ w [16]uint64 }
	wordLadder struct{ w [16]uint64 }
)

func toWords(w *[16]uint64, from [4]*element) {
	for i, e := range from {
		*(*words)(w[4*i:]) = reduce(e)
	}
}

func fromWords(to [4]*element, w *[16]uint64) {
	for i, e := range to {
		unpack(e, (*words)(w[4*i:]))
	}
}

func (p *wordPoint) fromPoint(q *Point) { toWords(&p.w, q.coordinates()) }
func (p *wordPoint) toPoint(q *Point)   { fromWords(q.coordinates(), &p.w) }
func (p *wordPoint) double()            { doubleKernel(&p.w, &p.w) }
func (c *wordCached) set(p *wordPoint)  { cacheKernel(&c.w, &p.w, &twiceD) }

func (p *wordPoint) addCached(q *wordCached, negative ct.Choice) {
	addCachedKernel(&p.w, &p.w, &q.w, uint64(negative))
}

func (p *wordPoint) addEntry(e *entry, negative ct.Choice) {
	addAffineKernel(&p.w, &p.w, e, uint64(negative))
}

// powP58Words is powP58Reference.
func powP58Words(x *element) {
	var powers [len(chainP58) + 1]words
	powers[0] = reduce(x)
	for i, link := range &chainP58 {
		next := &powers[i+1]
		*next = powers[i]
		for range link.squarings {
			squareKernel(next)
		}
		multiplyKernel(next, &powers[link.factor])
	}
	unpack(x, &powers[len(chainP58)])
}

// ladderStepsWords is ladderStepsUnrolled.
func ladderStepsWords(s *ladder, u *element, flips *ladderFlips) {
	var state wordLadder
	toWords(&state.w, s.coordinates())
	x1 := reduce(u)
	for _, flip := range flips {
		ladderStepKernel(&state.w, &x1, uint64(flip))
	}
	fromWords(s.coordinates(), &state.w)
}

func (p *Point) coordinates() [4]*element  { return [4]*element{&p.X, &p.Y, &p.Z, &p.T} }
func (s *ladder) coordinates() [4]*element { return [4]*element{&s.X2, &s.Z2, &s.X3, &s.Z3} }
